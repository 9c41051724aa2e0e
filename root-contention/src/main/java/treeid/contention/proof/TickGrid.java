package treeid.contention.proof;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;

/**
 * How the nodes' own clocks map to the model's one. Its tick is the shortest period that any node can have, and an edge
 * belongs to the tick that it falls in. A slower clock must now and then skip a tick. That is put off while a short timer
 * runs, so such timers are exact, and an edge can lie a little beyond its tick.
 */
final class TickGrid {
    /** A timer of up to so many ticks is short. */
    static final int SHORT_TICKS = 128;

    /** A node is never busy for longer without a rest or a long timer: a short T0, a short wait, and the steps between. */
    private static final int BUSY_TICKS = 2 * SHORT_TICKS + 8;

    private static final double TOLERANCE = 100e-6;

    private final Bus bus;
    private final double tickFs;

    /** By how much the slowest clock's period can exceed the tick, as a share of it. */
    private final double drift;

    /** Whether all periods are one and all phases are known. */
    private final boolean fixed;

    /** If there are any, the grid allows only some of the timings: these latencies, and no timer that is stretched. */
    private final Map<Link, Integer> pinned;

    private int @Nullable [][] spreadTicks;

    TickGrid(Bus bus) {
        this(bus, Map.of());
    }

    TickGrid(Bus bus, Map<Link, Integer> pinned) {
        this.bus = bus;
        this.pinned = pinned;
        boolean free = bus.settings().get(Setting.CLOCKS) == BusSettings.Clocks.FREE;

        DoubleSummaryStatistics periodsFs = new DoubleSummaryStatistics();
        for (NodeSettings node : bus.nodes()) {
            double spread = free && node.find(Setting.PPM).isEmpty() ? TOLERANCE : 0;
            periodsFs.accept(node.period().femtos() * (1 - spread));
            periodsFs.accept(node.period().femtos() * (1 + spread));
        }
        tickFs = periodsFs.getMin();
        drift = periodsFs.getMax() / tickFs - 1;
        fixed = drift == 0
                && bus.nodes().stream()
                        .allMatch(node -> !free || node.find(Setting.PHASE).isPresent());
    }

    /** Whether every change has one latency, and every timer one length. */
    boolean leavesNoChoice() {
        return fixed && latencies().allMatch(latency -> latency.size() == 1);
    }

    boolean knowsPhases() {
        return fixed;
    }

    Stream<TickRange> latencies() {
        return bus.cables().stream()
                .flatMap(cable -> Stream.of(cable, cable.reversed()))
                .map(this::latency);
    }

    double tickFs() {
        return tickFs;
    }

    /** How many ticks lie between a drive's change and the edge at which the peer's state machine gets it. */
    TickRange latency(Link link) {
        Integer ticks = pinned.get(link);
        return ticks == null ? possibleLatency(link) : new TickRange(ticks, ticks);
    }

    private TickRange possibleLatency(Link link) {
        int syncTicks = bus.nodes().get(link.peer()).syncTicks();
        if (fixed)
            return new TickRange(fixedLatency(link, link.delays().least()), fixedLatency(link, link.delay()))
                    .plus(syncTicks);
        return new TickRange(
                (int) Math.floor(link.delays().least().femtos() / tickFs + syncTicks - offsetTicks()) + 1,
                (int) Math.ceil(link.delay().femtos() / tickFs + (syncTicks + 1) * (1 + drift) + offsetTicks()) - 1);
    }

    private int fixedLatency(Link link, Time delay) {
        return (int) Math.floorDiv(phaseFs(link.node()) + delay.femtos() - phaseFs(link.peer()), (long) tickFs) + 1;
    }

    /** The most ticks that a reset takes from one node to another. */
    int spreadTicks(int from, int to) {
        return spreadTicks()[from][to];
    }

    int longestSpreadTicks() {
        return Arrays.stream(spreadTicks()).flatMapToInt(Arrays::stream).max().orElseThrow();
    }

    private int[][] spreadTicks() {
        if (spreadTicks != null) return spreadTicks;
        int size = bus.size();
        int[][] ticks = new int[size][size];
        for (int node = 0; node < size; node++) {
            int[] own = ticks[node];
            Arrays.fill(own, Integer.MAX_VALUE / 2);
            own[node] = 0;
            for (Link link : bus.links(node))
                own[link.peer()] =
                        Math.min(own[link.peer()], possibleLatency(link).max());
        }
        for (int via = 0; via < size; via++) {
            for (int[] from : ticks) {
                for (int to = 0; to < size; to++) from[to] = Math.min(from[to], from[via] + ticks[via][to]);
            }
        }
        spreadTicks = ticks;
        return ticks;
    }

    /** How many ticks a timer can last longer than it counts. */
    int stretch(long timerTicks) {
        return drift == 0 || !pinned.isEmpty() || timerTicks <= SHORT_TICKS
                ? 0
                : (int) (offsetTicks() + timerTicks * drift);
    }

    /** By how much the time between two edges can differ from that between their ticks. */
    double errorTicks() {
        if (!fixed) return offsetTicks();
        LongSummaryStatistics phases =
                IntStream.range(0, bus.size()).mapToLong(this::phaseFs).summaryStatistics();
        return (phases.getMax() - phases.getMin()) / tickFs;
    }

    /** An edge lies less than this after the start of its tick. */
    private double offsetTicks() {
        return 1 + BUSY_TICKS * drift;
    }

    private long phaseFs(int node) {
        return bus.nodes().get(node).find(Setting.PHASE).map(Time::femtos).orElse(0L);
    }
}
