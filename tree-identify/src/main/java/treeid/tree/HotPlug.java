package treeid.tree;

import java.util.List;
import treeid.phy.Time;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;

/** Runs a bus whose cables are plugged and unplugged on the way. {@link BringUp} does so by itself for such a bus. */
public final class HotPlug {
    private HotPlug() {}

    public static boolean hasEvents(Topology topology) {
        return topology.cables().stream()
                .anyMatch(
                        cable -> cable.plugAt().isPresent() || cable.unplugAt().isPresent());
    }

    /**
     * Runs through every event, and on until the bus is at rest. The time limit counts from the last event. Standard PHYs
     * go through self-ID whatever their {@link Goal}, since a node that waited in S0 would time out and reset the bus.
     */
    public static List<Generation> run(Engine engine, long seed, long trial) {
        return new Timeline(engine, new RoundRecorder(engine), null).run(seed, trial);
    }

    /** As {@link #run}, but exactly until a moment. Later events do not happen. */
    public static List<Generation> runUntil(Engine engine, long seed, long trial, Time until) {
        return new Timeline(engine, new RoundRecorder(engine), until).run(seed, trial);
    }
}
