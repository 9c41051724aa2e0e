package treeid.contention.proof;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.LimitException;
import treeid.phy.InputException;
import treeid.phy.Length;
import treeid.phy.TickRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.tree.StandardPhy;

/**
 * Checks the PHYs of a bus through reset and tree identify in every timing, as {@code treeid analyze BUS} does.
 *
 * <pre>{@code Proof proof = BusAnalysis.of(bus).prove();}</pre>
 *
 * The bus's settings say what the adversary may do: free clocks give it every latency, and spread waits every legal
 * wait. The setters change this object and return it.
 */
public final class BusAnalysis {
    public static final int USUAL_MAX_STATES = 30_000_000;

    /** {@link #longestSafeCable} tries no longer ones. */
    public static final Length LONGEST_CABLE_TRIED = Length.parse("300m");

    private static final int MOST_NODES = 256;
    private static final long CABLE_STEP_MICROMETRES = 100_000;

    /**
     * How long all cables may be, to a tenth of a metre.
     *
     * @param safeUpTo every length from {@code from} up to this one is safe; empty if none is
     * @param from the shortest length that the model can take
     * @param endedBy why no longer one counts as safe
     */
    public record CableLimit(Length from, Optional<Length> safeUpTo, End endedBy) {
        public enum End {
            UNSAFE,
            UNDECIDED,
            LONGEST_TRIED
        }
    }

    private final Bus bus;
    private Start start;
    private PhySource phys = StandardPhy::new;
    private List<Double> pFasts;
    private int maxStates = USUAL_MAX_STATES;
    private IntConsumer progress = states -> {};
    private Set<Reduction> reductions = EnumSet.allOf(Reduction.class);

    private BusAnalysis(Bus bus) {
        this.bus = bus;
        start = namesInitiators(bus) ? Start.TOGETHER : Start.ANY;
        pFasts = List.of(bus.settings().pFast());
    }

    /**
     * With any start, unless the bus names its initiators.
     *
     * @throws InputException if the bus has plug events or software
     */
    public static BusAnalysis of(Bus bus) {
        if (bus.topology().cables().stream()
                .anyMatch(
                        cable -> cable.plugAt().isPresent() || cable.unplugAt().isPresent()))
            throw new InputException(
                    "plug events cannot be analysed; remove plug_at and unplug_at, since any start covers the reset that a plug causes");
        if (bus.topology().hasSoftware())
            throw new InputException(
                    "a bus manager and timed actions cannot be analysed, since the proof ends with the first election; remove manager and at, or use treeid run");
        return new BusAnalysis(bus);
    }

    private static boolean namesInitiators(Bus bus) {
        return !bus.settings().initiators().isEmpty()
                || bus.topology().nodes().stream().anyMatch(Node::initiator);
    }

    public BusAnalysis start(Start value) {
        start = value;
        return this;
    }

    public Start start() {
        return start;
    }

    /** Checks these PHYs in place of the standard one. */
    public BusAnalysis phys(PhySource source) {
        phys = source;
        return this;
    }

    /** The chances at which the bus must elect with probability 1; at first the bus's own. Every other property holds for all or none. */
    public BusAnalysis pFasts(List<Double> chances) {
        chances.forEach(Bounds::checkChance);
        pFasts = List.copyOf(chances);
        return this;
    }

    public BusAnalysis maxStates(int count) {
        maxStates = count;
        return this;
    }

    /** Is told the count of states now and then. */
    public BusAnalysis progress(IntConsumer listener) {
        progress = listener;
        return this;
    }

    BusAnalysis reductions(Set<Reduction> wanted) {
        reductions = wanted;
        return this;
    }

    /**
     * Too many states give a proof that is undecided.
     *
     * @throws LimitException at any other limit, such as the memory's
     */
    public Proof prove() {
        return prove(bus);
    }

    private Proof prove(Bus explored) {
        try {
            return new Proof(search(explored), pFasts);
        } catch (OutOfMemoryError e) {
            throw new LimitException("the memory ran out; TREEID_JAVA_OPTS=-Xmx16g gives more");
        }
    }

    Search search(Bus explored) {
        if (explored.size() > MOST_NODES) throw new LimitException("the bus has over " + MOST_NODES + " nodes");
        Setup setup = new Setup(explored, start, phys);
        if (latencies(setup).anyMatch(latency -> latency.min() < 1))
            throw new LimitException(
                    "on this bus a change can reach a peer within the tick in which it is made, and the model needs one tick; take a longer cable, or --sync-ticks 1 or more");
        return Search.of(setup, reductions, maxStates, progress);
    }

    private static Stream<TickRange> latencies(Setup setup) {
        return setup.bus().cables().stream()
                .flatMap(cable -> Stream.of(cable, cable.reversed()))
                .map(setup.grid()::latency);
    }

    /** Gives all cables one length, and proves the bus at each longer one whose latencies differ. */
    public CableLimit longestSafeCable() {
        if (bus.cables().isEmpty()) throw new InputException("a bus with no cable has no longest safe one");
        Length from = null;
        Length safe = null;
        List<TickRange> proved = List.of();
        for (long length = CABLE_STEP_MICROMETRES;
                length <= LONGEST_CABLE_TRIED.micrometres();
                length += CABLE_STEP_MICROMETRES) {
            Bus tried = withCables(new Length(length));
            List<TickRange> latencies = latencies(new Setup(tried, start, phys)).toList();
            if (latencies.stream().anyMatch(latency -> latency.min() < 1)) continue;
            if (from == null) from = new Length(length);
            if (!latencies.equals(proved)) {
                Optional<Boolean> verdict = verdict(tried);
                if (!verdict.orElse(false))
                    return new CableLimit(
                            from,
                            Optional.ofNullable(safe),
                            verdict.isEmpty() ? CableLimit.End.UNDECIDED : CableLimit.End.UNSAFE);
                proved = latencies;
            }
            safe = new Length(length);
        }
        return new CableLimit(Objects.requireNonNull(from), Optional.ofNullable(safe), CableLimit.End.LONGEST_TRIED);
    }

    private Optional<Boolean> verdict(Bus tried) {
        try {
            return prove(tried).safe();
        } catch (LimitException e) {
            return Optional.empty();
        }
    }

    private Bus withCables(Length length) {
        List<Cable> cables = bus.cables().stream()
                .map(link -> Cable.between(
                                new Cable.End(link.node(), link.port()), new Cable.End(link.peer(), link.peerPort()))
                        .length(length)
                        .build())
                .toList();
        return Bus.of(Topology.of(bus.topology().nodes(), cables), bus.settings());
    }
}
