package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import treeid.check.Extreme;
import treeid.check.Lasso;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.check.Step;
import treeid.lab.Move;
import treeid.lab.Verification;
import treeid.lab.Verification.Counterexample;
import treeid.lab.Verification.Finding;
import treeid.lab.Verification.Truth;
import treeid.lab.search.BoundedSearch;
import treeid.lab.search.DrawEnumerator;

/** Gives a verdict on each property of an explored network. */
final class Verifier<S, M> {
    private final ProtocolInstance<S, M> instance;
    private final NetworkModel<S, M> model;
    private final StateSpace space;
    private final ElectionJudge<S, M> judge;

    /** Where no step is possible. */
    private final BitSet ends;

    /** The ends with no leader, or with messages left. The others are finishes. */
    private final BitSet deadEnds;

    private final BitSet finishes;
    private final List<Finding> findings = new ArrayList<>();

    private Verifier(
            ProtocolInstance<S, M> instance, ElectionJudge<S, M> judge, NetworkModel<S, M> model, StateSpace space) {
        this.judge = judge;
        this.instance = instance;
        this.model = model;
        this.space = space;
        ends = space.deadEnds();
        deadEnds = endsWhere(end -> judge.deadEnd(end, end.waiting()));
        finishes = (BitSet) ends.clone();
        finishes.andNot(deadEnds);
    }

    static <S, M> Verification verify(ProtocolInstance<S, M> instance, IntConsumer progress) {
        ReferenceSimulator<S, M> first = new ReferenceSimulator<>(instance);
        ReferenceSimulator<S, M> again = new ReferenceSimulator<>(instance);
        first.startAll(new DrawEnumerator());
        again.startAll(new DrawEnumerator());
        if (!first.states().equals(again.states())) throw instance.unrepeatable();
        ElectionJudge<S, M> judge = new ElectionJudge<>(instance, first);
        return BoundedSearch.judged(
                () -> new NetworkModel<>(instance),
                instance.setup().maxStates(),
                progress,
                (model, space) -> new Verifier<>(instance, judge, model, space).verdicts());
    }

    private Verification verdicts() {
        BitSet wrong = endsWhere(judge::wrongAnswer);
        if (judge.elects()) {
            never("never-two-leaders", where(judge::twoLeaders));

            BitSet revoking = model.beforeRevoking(space);
            findings.add(finding(
                    "decisions-final",
                    true,
                    revoking.isEmpty()
                            ? Optional.empty()
                            : space.shortestTrace(revoking).map(this::revoking)));
            never("losers-know", endsWhere(judge::loserInDoubt));
        } else {
            findings.add(finding(
                    "right-answer",
                    !instance.profile().monteCarlo(),
                    space.shortestTrace(wrong).map(this::ending)));
        }
        never("no-dead-end", deadEnds);
        judge.invariants().forEach((name, claim) -> never(name, where(claim.negate())));
        Optional<Lasso> endless = space.endlessRun();
        termination(endless);
        if (instance.profile().onlyAbleToFinish()) ableToFinish();

        double[] chances = model.chances();
        double[] rewards =
                NetworkModel.MESSAGES.stream().mapToDouble(reward -> reward).toArray();
        ToDoubleFunction<Extreme> messages = extreme ->
                BoundedSearch.solved(space, () -> Solver.expectedReward(space, ends, extreme, rewards), chances);
        OptionalDouble chanceOfWrong = instance.profile().monteCarlo()
                ? OptionalDouble.of(
                        BoundedSearch.solved(space, () -> Solver.reachability(space, wrong, Extreme.GREATEST), chances))
                : OptionalDouble.empty();
        // The state before the start is not the algorithm's.
        return new Verification(
                space.isComplete(),
                space.size() - 1L,
                List.copyOf(findings),
                messages.applyAsDouble(Extreme.LEAST),
                messages.applyAsDouble(Extreme.GREATEST),
                chanceOfWrong,
                Optional.empty(),
                worstCase(endless));
    }

    private Optional<Verification.WorstCase> worstCase(Optional<Lasso> endless) {
        // A loop with a delivery in it spares the search.
        if (!space.isComplete()
                || endless.stream()
                        .flatMap(lasso -> lasso.loop().stream())
                        .anyMatch(step -> step.label() == NetworkModel.DELIVERY)) return Optional.empty();
        // What was sent has been delivered, or is still waiting at the end.
        return space.costliestRun(
                        label -> label == NetworkModel.DELIVERY ? 1 : 0,
                        end -> model.view(space.state(end)).waiting())
                .map(this::moves)
                .map(moves -> new Verification.WorstCase(
                        ReferenceSimulator.replay(instance, moves, event -> {}).messages(),
                        moves.stream()
                                .filter(move -> move.port() == Move.START && instance.identified())
                                .map(move -> move.draws().get(0))
                                .toList(),
                        moves));
    }

    private void termination(Optional<Lasso> endless) {
        Optional<Counterexample> stuck = space.shortestTrace(deadEnds).map(this::ending);
        findings.add(finding(
                "always-terminates",
                instance.profile().alwaysTerminates(),
                endless.map(lasso -> looping(lasso, "this run can go on for ever"))
                        .or(() -> stuck)));
        boolean claimed = !instance.profile().onlyAbleToFinish();
        if (stuck.isPresent() || !space.isComplete() || endless.isEmpty() || space.almostSurelyReaches(finishes)) {
            findings.add(finding("terminates-with-probability-1", claimed, stuck));
            return;
        }
        String words = space.cutOffFrom(finishes).get(0)
                ? "no run ever ends; here is one"
                : "a scheduler has a chance of keeping the run going for ever; here is one endless run";
        findings.add(finding("terminates-with-probability-1", claimed, Optional.of(looping(endless.get(), words))));
    }

    private void ableToFinish() {
        BitSet trapped = space.isComplete() ? space.cutOffFrom(finishes) : (BitSet) deadEnds.clone();
        // A trace has to get past the start to be replayed.
        trapped.clear(0);
        findings.add(finding(
                "can-always-finish",
                true,
                space.shortestTrace(trapped)
                        .map(steps -> new Counterexample(
                                moves(steps), OptionalInt.empty(), "from here no run ever finishes"))));
    }

    private BitSet where(Predicate<View<S, M>> test) {
        return space.where(state -> NetworkModel.started(state) && test.test(model.view(state)));
    }

    private BitSet endsWhere(Predicate<NetworkModel<S, M>.Unpacked> test) {
        BitSet found = new BitSet();
        ends.stream().filter(end -> test.test(model.view(space.state(end)))).forEach(found::set);
        return found;
    }

    private void never(String name, BitSet bad) {
        findings.add(finding(
                name,
                true,
                bad.isEmpty() ? Optional.empty() : space.shortestTrace(bad).map(this::ending)));
    }

    private Finding finding(String name, boolean claimed, Optional<Counterexample> failure) {
        return new Finding(
                name,
                claimed,
                failure.isPresent() ? Truth.FAILS : space.isComplete() ? Truth.HOLDS : Truth.UNDECIDED,
                failure);
    }

    private Counterexample revoking(List<Step> steps) {
        List<Move> moves = new ArrayList<>();
        Move last = follow(steps, moves).revokingMove().orElseThrow(instance::unrepeatable);
        moves.add(last);
        return told(List.copyOf(moves));
    }

    private Counterexample ending(List<Step> steps) {
        return told(moves(steps));
    }

    private Counterexample told(List<Move> moves) {
        return new Counterexample(
                moves,
                OptionalInt.empty(),
                ReferenceSimulator.replay(instance, moves, event -> {}).words());
    }

    private Counterexample looping(Lasso lasso, String words) {
        List<Step> steps =
                Stream.concat(lasso.stem().stream(), lasso.loop().stream()).toList();
        return new Counterexample(
                moves(steps),
                OptionalInt.of(instance.network().size() - 1 + lasso.stem().size()),
                words);
    }

    private List<Move> moves(List<Step> steps) {
        List<Move> moves = new ArrayList<>();
        follow(steps, moves);
        return List.copyOf(moves);
    }

    /** The space knows states only up to rotation and renaming, so real moves are sought that pass through the same. */
    private ReferenceSimulator<S, M> follow(List<Step> steps, List<Move> moves) {
        ReferenceSimulator<S, M> simulator = new ReferenceSimulator<>(instance);
        for (Step step : steps) simulator = advance(simulator, step, moves);
        return simulator;
    }

    private ReferenceSimulator<S, M> advance(ReferenceSimulator<S, M> simulator, Step step, List<Move> moves) {
        long[] wanted = space.state(step.to());
        for (Move place : moves.isEmpty() ? List.of(new Move(0, Move.START, 0, List.of())) : simulator.places()) {
            if ((place.port() >= 0) != (step.label() == NetworkModel.DELIVERY)) continue;
            DrawEnumerator source = new DrawEnumerator();
            do {
                ReferenceSimulator<S, M> next = simulator.copy();
                List<Move> made = moves.isEmpty()
                        ? next.startAll(source)
                        : Stream.ofNullable(next.step(place, source, event -> {}))
                                .toList();
                if (made.isEmpty() || !Arrays.equals(model.encode(next), wanted)) continue;
                moves.addAll(made);
                return next;
            } while (source.next());
        }
        throw instance.unrepeatable();
    }
}
