package treeid.contention.proof;

import java.util.EnumSet;
import java.util.Set;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;

/** A way in which the timings of a real bus differ, and that its settings can keep a proof from covering. */
public enum Variation {
    STARTS,
    WAITS,
    CLOCKS;

    static Set<Variation> leftOutBy(ProofSetup setup) {
        Bus bus = setup.bus();
        Set<Variation> left = EnumSet.noneOf(Variation.class);
        if (bus.cables().isEmpty()) return left;
        if (setup.start() != BusSettings.Start.ANY) left.add(STARTS);
        if (bus.settings().get(Setting.WAITS) == BusSettings.Waits.NOMINAL) left.add(WAITS);
        if (bus.settings().get(Setting.CLOCKS) == BusSettings.Clocks.LOCKED
                || bus.nodes().stream().anyMatch(node -> node.find(Setting.PPM).isPresent())
                || setup.grid().knowsPhases()) left.add(CLOCKS);
        return left;
    }
}
