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
import treeid.phy.Length;
import treeid.phy.TickRange;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.InputException;
import treeid.support.SettingNames;
import treeid.tree.StandardPhy;

/**
 * Checks the PHYs of a bus through reset and tree identify in every timing, as {@code treeid analyze BUS} does.
 *
 * <pre>{@code Proof proof = BusAnalysis.of(bus).prove();}</pre>
 *
 * The bus's settings say what the adversary may do: free clocks and a range of lengths give it every latency, and spread waits every legal
 * wait. The setters change this object and return it.
 */
public final class BusAnalysis {
    public static final int USUAL_MAX_STATES = 30_000_000;

    /** {@link #longestSafeCable} tries no longer ones. */
    public static final Length LONGEST_CABLE_TRIED = Length.parse("300m");

    private static final int MOST_NODES = 256;

    /** The whole search is tried first for so many nodes, and gives way to the parts at so many states. That takes a few seconds. */
    private static final int FEW_NODES = 6;

    private static final int FEW_STATES = 1_500_000;

    /** The whole search is the last resort for so many nodes. */
    private static final int MOST_NODES_SEARCHED = 7;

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

    private Bus bus;
    private BusSettings.Start start;
    private PhySource phys = StandardPhy::new;
    private List<Double> pFasts;
    private ProofMethod method = ProofMethod.AUTO;
    private int maxStates = USUAL_MAX_STATES;
    private IntConsumer progress = states -> {};
    private Set<Reduction> reductions = EnumSet.allOf(Reduction.class);

    private BusAnalysis(Bus bus) {
        // The model chooses the start by itself, so its bus must not draw one.
        this.bus = bus.with(bus.settings().with(Setting.START, BusSettings.Start.TOGETHER));
        start = bus.namesInitiators()
                ? BusSettings.Start.TOGETHER
                : bus.settings().get(Setting.START);
        pFasts = List.of(bus.settings().get(Setting.P_FAST));
    }

    /**
     * With the settings' start, unless the bus names its initiators.
     *
     * @throws InputException if the bus has plug events or software
     */
    public static BusAnalysis of(Bus bus) {
        if (bus.topology().hasPlugEvents())
            throw new InputException(
                    "plug events cannot be analysed; remove plug_at and unplug_at, since any start covers the reset that a plug causes");
        if (bus.topology().hasSoftware())
            throw new InputException(
                    "a bus manager and timed actions cannot be analysed, since the proof ends with the first election; remove manager and at, or use treeid run");
        return new BusAnalysis(bus);
    }

    /** Any start overrides the initiators that the bus names. */
    public BusAnalysis start(BusSettings.Start value) {
        start = value;
        return this;
    }

    public BusSettings.Start start() {
        return start;
    }

    /** Checks these PHYs in place of the standard one. */
    public BusAnalysis phys(PhySource source) {
        phys = source;
        return this;
    }

    /** The chances at which the bus must be safe; at first the bus's own. Unless it is 0 alone or 1 alone, both sides of the coin are explored. */
    public BusAnalysis pFasts(List<Double> chances) {
        chances.forEach(Bounds::checkChance);
        pFasts = List.copyOf(chances);
        Stream<Double> twoSided = chances.stream().filter(pFast -> pFast > 0 && pFast < 1);
        double explored = twoSided.findFirst().orElse(Set.copyOf(chances).size() == 1 ? chances.get(0) : 0.5);
        bus = bus.with(bus.settings().with(Setting.P_FAST, explored));
        return this;
    }

    public BusAnalysis method(ProofMethod value) {
        method = value;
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

    /** At any limit, such as that on states or the memory's, the proof is undecided. */
    public Proof prove() {
        return prove(new ProofSetup(bus, start, phys));
    }

    private Proof prove(ProofSetup setup) {
        Bus explored = setup.bus();
        if (method != ProofMethod.AUTO) return prove(setup, method, maxStates);
        boolean oneTiming =
                setup.start() != BusSettings.Start.ANY && setup.grid().leavesNoChoice();
        if (explored.size() <= FEW_NODES || oneTiming) {
            Proof quick = prove(setup, ProofMethod.WHOLE, Math.min(FEW_STATES, maxStates));
            if (quick.states().isPresent() || quick.safe().isPresent()) return quick;
        }
        Proof byParts = prove(setup, ProofMethod.PARTS, maxStates);
        return byParts.undecided().isEmpty() || explored.size() > MOST_NODES_SEARCHED
                ? byParts
                : prove(setup, ProofMethod.WHOLE, maxStates);
    }

    private Proof prove(ProofSetup setup, ProofMethod by, int mostStates) {
        return new Proof(setup, evidence(setup, by, mostStates), pFasts, () -> boundsFromAnyStart(setup.bus()));
    }

    private Optional<ElectionBounds> boundsFromAnyStart(Bus restarted) {
        Proof again = prove(new ProofSetup(restarted, BusSettings.Start.ANY, phys), ProofMethod.PARTS, maxStates);
        return again.bounds()
                .filter(known ->
                        again.holds(Property.NO_FALSE_LOOP, pFasts.get(0)).orElse(false));
    }

    private Evidence evidence(ProofSetup setup, ProofMethod by, int mostStates) {
        try {
            if (setup.bus().size() > MOST_NODES) throw new LimitException("the bus has over " + MOST_NODES + " nodes");
            if (setup.grid().latencies().anyMatch(latency -> latency.min() < 1))
                throw new LimitException(
                        "on this bus a change can reach a peer within the tick in which it is made, and the model needs one tick; take a longer cable, more "
                                + SettingNames.shown("sync_ticks") + ", or clocks that differ less");
            // A lone node is its own only part.
            return by == ProofMethod.WHOLE || setup.bus().cables().isEmpty()
                    ? Evidence.ofWhole(Search.of(setup, reductions, mostStates, progress), mostStates)
                    : Evidence.ofParts(setup, new Parts(setup, mostStates, progress), pFasts);
        } catch (LimitException e) {
            return Evidence.cutShort(by, List.of(), String.valueOf(e.getMessage()));
        } catch (OutOfMemoryError e) {
            return Evidence.cutShort(by, List.of(), "the memory ran out; TREEID_JAVA_OPTS=-Xmx16g gives more");
        }
    }

    /** Gives all cables one length, and proves the bus at each longer one whose latencies differ. */
    public CableLimit longestSafeCable() {
        if (bus.cables().isEmpty()) throw new InputException("a bus with no cable has no longest safe one");
        Length from = null;
        Optional<Length> safe = Optional.empty();
        List<TickRange> proved = List.of();
        for (long length = CABLE_STEP_MICROMETRES;
                length <= LONGEST_CABLE_TRIED.micrometres();
                length += CABLE_STEP_MICROMETRES) {
            ProofSetup tried = new ProofSetup(withCables(new Length(length)), start, phys);
            List<TickRange> latencies = tried.grid().latencies().toList();
            if (latencies.stream().anyMatch(latency -> latency.min() < 1)) continue;
            if (from == null) from = new Length(length);
            if (!latencies.equals(proved)) {
                // No figures are needed, and the parts are quicker.
                Optional<Boolean> verdict = Optional.empty();
                if (method == ProofMethod.AUTO)
                    verdict = prove(tried, ProofMethod.PARTS, maxStates).safe();
                if (verdict.isEmpty()) verdict = prove(tried).safe();
                if (verdict.isEmpty()) return new CableLimit(from, safe, CableLimit.End.UNDECIDED);
                if (!verdict.get()) return new CableLimit(from, safe, CableLimit.End.UNSAFE);
                proved = latencies;
            }
            safe = Optional.of(new Length(length));
        }
        return new CableLimit(Objects.requireNonNull(from), safe, CableLimit.End.LONGEST_TRIED);
    }

    private Bus withCables(Length length) {
        List<Cable> cables = bus.cables().stream()
                .map(link -> link.asCable().with(Setting.LENGTH, length))
                .toList();
        return Bus.of(Topology.of(bus.topology().nodes(), cables), bus.settings());
    }
}
