package treeid.phy.bus;

import java.util.List;
import treeid.phy.Length;

/** Everything about a bus but its topology. {@link Setting} lists what it can state. */
public final class BusSettings extends SettingHolder<BusSettings> {
    /** Who starts the first reset, unless the bus names its initiators. */
    public enum Start {
        /** Each trial draws one node of each separate part. A proof covers any nodes, at any times. */
        ANY,
        /** All nodes, at power-up. */
        TOGETHER
    }

    /** How the nodes' clocks relate. */
    public enum Clocks {
        /** Each trial draws every node's period, within 100 ppm of nominal, and its phase. */
        FREE,
        /** All have the nominal period and phase 0. */
        LOCKED
    }

    /** How the nodes' contention waits relate. */
    public enum Waits {
        /** All have the nominal waits. */
        NOMINAL,
        /** Each trial draws every node's waits from the edition's legal ranges. */
        SPREAD
    }

    /** Which engine runs the bus. Both give the same trace. */
    public enum Stepping {
        /** Runs a node only when an input changed or it asked to be run. */
        SKIPPING,
        /** Runs every edge of every clock. */
        EVERY_TICK
    }

    private BusSettings(List<Setting.Value<?>> stated) {
        super(Setting.Scope.BUS, stated);
    }

    /** A real bus, of which nothing more is known: each trial draws its initiator, its chips' waits and its cables' lengths. */
    public static BusSettings defaults() {
        return new BusSettings(List.of());
    }

    /** The textbook's bus: all nodes reset at once, and have nominal waits and cables of 4.5 m. */
    public static BusSettings ideal() {
        return defaults()
                .with(Setting.START, Start.TOGETHER)
                .with(Setting.WAITS, Waits.NOMINAL)
                .with(Setting.CABLE, Length.STANDARD);
    }

    /** The values that turn other settings into these, in the order of their declarations. */
    public List<Setting.Value<?>> changesFrom(BusSettings base) {
        return Setting.all(Setting.Scope.BUS).stream()
                .filter(setting -> !find(setting).equals(base.find(setting)))
                .<Setting.Value<?>>map(setting -> value(setting).orElseThrow())
                .toList();
    }

    @Override
    BusSettings stating(List<Setting.Value<?>> values) {
        return new BusSettings(values);
    }
}
