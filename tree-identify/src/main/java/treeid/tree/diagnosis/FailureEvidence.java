package treeid.tree.diagnosis;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.engine.BusView;
import treeid.phy.engine.NodeHistory;
import treeid.support.SettingNames;

/** Looks for the known causes of a failure. Each method gives advice only if its cause is present in the run. */
final class FailureEvidence {

    /** A fair coin ties this often in a row about once in a thousand elections. */
    private static final int MANY_ROUNDS = 10;

    private static final double LIKELY_TIE = 0.8;
    private static final long STATE_TIME_FS = Timers.MAX_ARB_STATE_TIME * Time.TICK_FS;
    private static final String STATE_TIME_RULE =
            "Tree identify must end within MAX_ARB_STATE_TIME (" + new Time(STATE_TIME_FS) + "): ";

    private final BusView view;
    private final Bus bus;
    private final List<CableTiming> cables;

    FailureEvidence(BusView view) {
        this.view = view;
        bus = view.bus();
        cables = CableTiming.of(bus);
    }

    static String noCause() {
        return "Nothing in the bus's settings explains this; " + SettingNames.shown("trace") + " shows each step.";
    }

    /** The cables on which a node has backed off. */
    Stream<CableTiming> contendedCables() {
        return cables.stream().filter(timing -> backedOff(timing.cable()));
    }

    private boolean backedOff(Link cable) {
        return (view.node(cable.node()).contendedPorts() & (1 << cable.port())) != 0
                || (view.node(cable.peer()).contendedPorts() & (1 << cable.peerPort())) != 0;
    }

    /** Contention took place on a cable that is too long for the waits at its ends. */
    Optional<String> unsafeCable() {
        return contendedCables().filter(CableTiming::unsafe).findFirst().map(timing -> {
            Optional<Length> safe = timing.longestSafeLength();
            String wait = timing.shortestWait().word() + " wait";
            if (safe.isEmpty())
                return "Lengthen the " + wait
                        + ": it must be over twice the cable's delay and the synchroniser's together.";
            boolean alike =
                    cables.stream().allMatch(other -> other.longestSafeLength().equals(safe));
            return "Keep " + (alike ? "every cable" : "cable " + bus.describe(timing.cable())) + " within " + safe.get()
                    + ", or lengthen the " + wait + ".";
        });
    }

    /** Contention took place where a user's code chooses the waits. */
    Optional<String> unknownWaits() {
        Optional<CableTiming> unknown =
                contendedCables().filter(CableTiming::hasUnknownWaits).findFirst();
        return unknown.map(timing ->
                "Check the back-off rule: on cable " + bus.describe(timing.cable()) + " every wait must be over "
                        + new Time(timing.roundTripFs()) + ", and two waits must be able to differ by as much.");
    }

    /** Many rounds were tied, and the contenders' settings say why. */
    Optional<String> ties(int rounds) {
        if (rounds < MANY_ROUNDS) return Optional.empty();
        Stream<String> reasons = contendedCables().flatMap(timing -> whyTies(timing).stream());
        return reasons.findFirst().or(this::unknownWaits);
    }

    private Optional<String> whyTies(CableTiming timing) {
        if (timing.waitsTooClose()) {
            return Optional.of("Set the waits further apart: on cable " + bus.describe(timing.cable())
                    + " they must differ by over " + new Time(timing.roundTripFs()) + ".");
        }
        if (timing.tieChance() < LIKELY_TIE) return Optional.empty();
        boolean coins = timing.moreLopsidedEnd().backoff() instanceof BackoffRule.Standard;
        return Optional.of(
                coins ? "Move p_fast away from 0 and 1." : "Make the weights of the back-off rule more even.");
    }

    /** Two nodes with force_root each waited for the other, for so long that the nodes below them gave up. */
    Optional<String> longHoldOff() {
        long spareFs = STATE_TIME_FS - crossingFs();
        long holdingBack = bus.nodes().stream()
                .filter(node -> node.forceRoot() && node.forceRootTimeoutTicks() * Time.TICK_FS >= spareFs)
                .count();
        if (holdingBack < 2 || spareFs <= 0) return Optional.empty();
        return Optional.of(STATE_TIME_RULE + "shorten the force-root time-out, or give force_root to one node only.");
    }

    /** Some node waits longer in T0 than the standard's CONFIG_TIMEOUT, which is short enough to show a loop. */
    boolean longConfigTimeout() {
        return bus.nodes().stream().anyMatch(node -> node.configTimeoutTicks() > Timers.CONFIG_TIMEOUT);
    }

    /** A signal takes too long to cross the bus. */
    Optional<String> tooWide() {
        if (crossingFs() < STATE_TIME_FS) return Optional.empty();
        return Optional.of(STATE_TIME_RULE + "use fewer hops or shorter delays.");
    }

    /** Every node came through tree identify, so the resets arose in self-ID, and a cable is long enough to cause them. */
    Optional<String> selfIdCollision() {
        boolean allCameThrough =
                IntStream.range(0, bus.size()).allMatch(node -> view.node(node).lastS0Fs() != NodeHistory.NOT_YET);
        Stream<CableTiming> colliding = cables.stream().filter(timing -> allCameThrough && timing.selfIdCanCollide());
        String why = ": over it, the signals of self-ID collide and reset the bus.";
        return colliding.findFirst().map(timing -> "Shorten cable " + bus.describe(timing.cable()) + why);
    }

    /** Along the path with the most hops, allowing each node three ticks to sample and answer. */
    private long crossingFs() {
        return new BusGraph(bus)
                .longestPath().stream()
                        .mapToLong(link -> link.delay().femtos()
                                + (bus.nodes().get(link.peer()).syncTicks() + 3L) * Time.TICK_FS)
                        .reduce(0, (sum, hopFs) -> Math.min(sum + hopFs, STATE_TIME_FS));
    }
}
