package treeid.contention.proof;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import treeid.phy.TickRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.support.RandomStream;

/**
 * Looks for a failure in the whole bus, among a few of its timings at a time. Each sample pins when every reset ends, and the latencies
 * of all cables but a suspect one. Its runs are runs of the whole search, so a failure in it is one of the bus.
 */
final class SampledTimings {
    private static final int MOST_SAMPLES = 600;

    /** States times nodes, over all samples. */
    private static final long MOST_WORK = 60_000_000;

    private static final int MOST_STATES_OF_ONE = 400_000;

    /** A share of the samples takes a side to its very extreme. */
    private static final double OVERSHOOT = 0.2;

    /** The samples that bear a doubt out. */
    final List<Search> failing = new ArrayList<>();

    /** The doubts that no sample bears out. */
    final List<String> doubts = new ArrayList<>();

    private final ProofSetup setup;
    private final Bus bus;
    private final TickGrid grid;
    private final RandomStream random = new RandomStream().seed(1);

    SampledTimings(ProofSetup setup) {
        this.setup = setup;
        bus = setup.bus();
        grid = setup.grid();
    }

    /** Takes the suspect cables in turn. */
    void lookInto(String doubt, List<Link> suspects, Predicate<Search> bearsOut) {
        Set<Reduction> reductions = EnumSet.complementOf(EnumSet.of(Reduction.EQUAL_LEAVES));
        long work = 0;
        for (int sample = 0; sample < MOST_SAMPLES && work < MOST_WORK; sample++) {
            // With no cable left free a sample is a single way to the first coin, which suits long time-outs.
            ProofSetup sampled = sample(suspects.get(sample / 2 % suspects.size()), sample % 2 == 1);
            Search search = Search.of(sampled, reductions, MOST_STATES_OF_ONE, states -> {});
            if (bearsOut.test(search)) {
                failing.add(search);
                return;
            }
            work += (long) search.space.size() * bus.size();
        }
        doubts.add("by its parts, " + doubt + ", though no run of the whole bus was found that fails");
    }

    /** Each side of the cable is early or late as a whole, so that some samples bring the two together on it. */
    private ProofSetup sample(Link suspect, boolean leftFree) {
        Map<Link, Integer> latencies = new HashMap<>();
        int[] ends = new int[bus.size()];
        double[] lateness = new double[bus.size()];
        BitSet reached = new BitSet();
        Deque<Integer> open = new ArrayDeque<>();
        for (int node : List.of(suspect.node(), suspect.peer())) {
            lateness[node] = random.nextDouble() * (1 + 2 * OVERSHOOT) - OVERSHOOT;
            reached.set(node);
            open.add(node);
        }
        ends[suspect.peer()] = pick(skews(suspect), random.nextDouble());
        while (!open.isEmpty()) {
            int node = open.remove();
            for (Link link : bus.links(node)) {
                latencies.putIfAbsent(link, pick(grid.latency(link), random.nextBelow(2)));
                if (reached.get(link.peer())) continue;
                lateness[link.peer()] = lateness[node];
                ends[link.peer()] = ends[node] + pick(skews(link), lateness[node]);
                latencies.put(link.reversed(), pick(grid.latency(link.reversed()), lateness[node]));
                reached.set(link.peer());
                open.add(link.peer());
            }
        }
        if (leftFree) latencies.keySet().removeAll(List.of(suspect, suspect.reversed()));
        return new ProofSetup(bus, setup.start(), setup.phys(), new TickGrid(bus, latencies), possible(ends));
    }

    private TickRange skews(Link link) {
        return new TickRange(-grid.spreadTicks(link.peer(), link.node()), grid.spreadTicks(link.node(), link.peer()));
    }

    /** Brings forward each end that another node's reset would have forestalled, and counts from 1. */
    private List<Integer> possible(int[] ends) {
        int first = Arrays.stream(ends).min().orElseThrow();
        List<Integer> possible = new ArrayList<>();
        for (int node = 0; node < ends.length; node++) {
            int end = ends[node];
            for (int from = 0; from < ends.length; from++)
                end = Math.min(end, ends[from] + grid.spreadTicks(from, node));
            possible.add(1 - first + end);
        }
        return possible;
    }

    /** About a share of the way through a range. */
    private int pick(TickRange range, double share) {
        int ticks = (int) Math.floor(range.min() + share * (range.max() - range.min()) + random.nextDouble());
        return Math.max(range.min(), Math.min(range.max(), ticks));
    }
}
