package treeid.bench;

import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.Engine;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** Prints the bytes of heap that each node of a large bus takes: topology, settings, engine and PHY together. */
public final class Footprint {
    private Footprint() {}

    public static void main(String[] args) {
        long before = usedBytes();
        Engine engine = Engine.create(
                Bus.of(Shapes.parse("tree:63000", 1), BusSettings.defaults()), StandardPhy.factory(Backoff::of));
        engine.powerUp(1, 0);
        engine.run();
        System.out.println((usedBytes() - before) / engine.bus().size());
    }

    private static long usedBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
