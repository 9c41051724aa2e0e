package treeid.contention.proof;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;
import treeid.phy.dot.DotReader;

/** Buses for the checker's tests. */
final class Buses {
    private Buses() {}

    /** A shape or cables, with free clocks and spread waits. */
    static Bus of(String text, UnaryOperator<BusSettings> settings) {
        Topology topology = text.contains("--")
                ? DotReader.parse("graph {" + text + "}", "test", warning -> {})
                : Shapes.parse(text, 1);
        return Bus.of(
                topology,
                settings.apply(
                        BusSettings.ideal().without(Setting.START).with(Setting.WAITS, BusSettings.Waits.SPREAD)));
    }

    static Bus of(String text) {
        return of(text, settings -> settings);
    }

    static BusSettings fixed(BusSettings settings) {
        return settings.with(Setting.CLOCKS, BusSettings.Clocks.LOCKED).with(Setting.WAITS, BusSettings.Waits.NOMINAL);
    }

    static List<String> failing(Proof proof) {
        return proof.properties().entrySet().stream()
                .filter(verdict -> verdict.getValue().equals(Optional.of(false)))
                .map(verdict -> verdict.getKey().label())
                .toList();
    }
}
