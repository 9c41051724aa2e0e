package treeid.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import treeid.phy.Edition;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;
import treeid.tree.diagnosis.CableTiming;

/** A bus with random shape, ports, cables, clocks, waits, synchronisers and initiators, all from one seed. */
final class RandomBus {
    private static final int PORTS = Edition.IEEE_1394A.maxPorts();

    private final SplittableRandom random;
    private BusSettings settings = BusSettings.ideal();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Cable> cables = new ArrayList<>();
    private final int[] takenPorts;
    private final long longestDelayFs;

    private RandomBus(int size, long seed, boolean safe) {
        random = new SplittableRandom(seed);
        takenPorts = new int[size];
        settings = settings.with(Setting.EDITION, pick(Edition.values()))
                .with(Setting.CLOCKS, pick(BusSettings.Clocks.values()))
                .with(Setting.WAITS, pick(BusSettings.Waits.values()))
                .with(Setting.SYNC_TICKS, random.nextInt(5))
                .with(Setting.P_FAST, random.nextDouble(0.1, 0.9));
        long safeFs = CableTiming.of(Bus.of(Shapes.parse("pair", 0), settings))
                .get(0)
                .longestSafeLength()
                .orElseThrow()
                .delay()
                .femtos();
        longestDelayFs = safe ? safeFs : Time.ofTicks(100).femtos();
        for (int i = 0; i < size; i++) {
            Node node = Node.named("n" + i);
            if (random.nextInt(4) == 0) node = node.with(Setting.P_FAST, random.nextDouble(0.1, 0.9));
            nodes.add(node);
        }
        if (random.nextBoolean()) settings = settings.with(Setting.INITIATORS, someNames(1 + random.nextInt(3)));
        // Joining one of the last few nodes gives long thin trees, and one of all the earlier nodes bushy ones.
        int reach = 1 + random.nextInt(size);
        for (int i = 1; i < size; i++) {
            int parent = i - 1 - random.nextInt(Math.min(i, reach));
            plug(hasRoom(parent) ? parent : i - 1, i);
        }
    }

    static RandomBus safeTree(int size, long seed) {
        return new RandomBus(size, seed, true);
    }

    /** Anything goes: overlong cables, loops, several force_root nodes and early time-outs. */
    static RandomBus wild(int size, long seed) {
        RandomBus bus = new RandomBus(size, seed, false);
        bus.settings = bus.settings
                .with(Setting.FORCE_ROOTS, bus.someNames(bus.random.nextInt(3)))
                .with(Setting.TIME_LIMIT, Time.ofTicks(24_000));
        if (bus.random.nextInt(4) == 0)
            bus.settings = bus.settings.with(Setting.CONFIG_TIMEOUT, Time.ofTicks(1 + bus.random.nextInt(200)));
        if (bus.random.nextBoolean())
            bus.settings = bus.settings.with(Setting.FORCE_ROOT_TIMEOUT, Time.ofTicks(1 + bus.random.nextInt(200)));
        return bus.random.nextInt(4) == 0 ? bus.withLoops(1) : bus;
    }

    /** Adds cables, each of which closes a loop: to the node itself, beside another cable, or anywhere. */
    RandomBus withLoops(int count) {
        for (int wanted = cables.size() + count; cables.size() < wanted; ) {
            int from = random.nextInt(nodes.size());
            int to = random.nextInt(nodes.size());
            int kind = random.nextInt(4);
            if (kind == 0) {
                to = from;
            } else if (kind == 1 && !cables.isEmpty()) {
                Cable twin = cables.get(random.nextInt(cables.size()));
                from = twin.from().node();
                to = twin.to().node();
            }
            if (hasRoom(from) && hasRoom(to)) plug(from, to);
        }
        return this;
    }

    RandomBus forceRoot(int node) {
        settings = settings.with(Setting.FORCE_ROOTS, List.of(nodes.get(node).name()));
        return this;
    }

    Bus bus(BusSettings.Stepping stepping) {
        return Bus.of(Topology.of(nodes, cables), settings.with(Setting.ENGINE, stepping));
    }

    Engine engine(BusSettings.Stepping stepping) {
        return Engine.create(bus(stepping), TestCoins.phys());
    }

    Engine engine() {
        return engine(BusSettings.Stepping.SKIPPING);
    }

    private boolean hasRoom(int node) {
        return Integer.bitCount(takenPorts[node]) <= PORTS - 2;
    }

    private void plug(int from, int to) {
        // The extremes, and whole ticks, are where ties happen.
        long delayFs = switch (random.nextInt(5)) {
            case 0 -> 0;
            case 1 -> longestDelayFs;
            case 2 -> random.nextLong(longestDelayFs) / Time.TICK_FS * Time.TICK_FS;
            default -> random.nextLong(longestDelayFs);
        };
        cables.add(Cable.between(freeEnd(from), freeEnd(to)).with(Setting.DELAY, new Time(delayFs)));
    }

    private Cable.End freeEnd(int node) {
        int port = random.nextInt(PORTS);
        while ((takenPorts[node] & (1 << port)) != 0) port = (port + 1) % PORTS;
        takenPorts[node] |= 1 << port;
        return new Cable.End(node, port);
    }

    private List<String> someNames(int count) {
        return random.ints(count, 0, nodes.size())
                .mapToObj(i -> nodes.get(i).name())
                .toList();
    }

    private <T> T pick(T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
