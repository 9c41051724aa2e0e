package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import treeid.check.Extreme;
import treeid.check.Lasso;
import treeid.check.Solver;
import treeid.check.StateSpace;
import treeid.check.Step;
import treeid.lab.Move;
import treeid.lab.Profile;
import treeid.lab.Verification;
import treeid.lab.Verification.Counterexample;
import treeid.lab.Verification.Finding;
import treeid.lab.Verification.Truth;
import treeid.lab.Verification.WorstCase;
import treeid.lab.search.BoundedSearch;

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
        View<S, M> first = Deal.at(instance, 0).view();
        if (!first.states().equals(Deal.at(instance, 0).view().states())) throw instance.unrepeatable();
        ElectionJudge<S, M> judge = new ElectionJudge<>(instance, first);
        return BoundedSearch.judged(
                () -> new NetworkModel<>(instance),
                instance.setup().maxStates(),
                progress,
                (model, space) -> new Verifier<>(instance, judge, model, space).verdicts());
    }

    private Verification verdicts() {
        Profile profile = instance.profile();
        BitSet wrong = endsWhere(judge::wrongAnswer);
        if (judge.elects()) {
            never("never-two-leaders", where(judge::twoLeaders));
            BitSet revoking = model.beforeRevoking(space);
            add("decisions-final", true, space.shortestTrace(revoking).map(this::revoking));
            never("losers-know", endsWhere(judge::loserInDoubt));
        } else add("right-answer", !profile.has(Profile.Trait.MONTE_CARLO), runInto(wrong));
        never("no-dead-end", deadEnds);
        judge.invariants().forEach((name, claim) -> never(name, where(claim.negate())));
        Optional<Lasso> endless = space.endlessRun();
        termination(endless);
        if (profile.has(Profile.Trait.ONLY_ABLE_TO_FINISH)) ableToFinish();

        Supplier<Solver> erring = () -> Solver.reachability(space, wrong, Extreme.GREATEST);
        OptionalDouble chanceOfWrong = profile.has(Profile.Trait.MONTE_CARLO)
                ? OptionalDouble.of(BoundedSearch.solved(space, erring, model.chances))
                : OptionalDouble.empty();
        // The state before the start is not the algorithm's.
        double least = BoundedSearch.expectedMessages(space, ends, Extreme.LEAST, model.chances);
        double most = BoundedSearch.expectedMessages(space, ends, Extreme.GREATEST, model.chances);
        long states = space.size() - 1L;
        return new Verification(
                states, List.copyOf(findings), least, most, chanceOfWrong, Optional.empty(), worstCase(endless));
    }

    private Optional<WorstCase> worstCase(Optional<Lasso> endless) {
        // A loop with a delivery in it spares the search.
        List<Step> loop = endless.map(Lasso::loop).orElse(List.of());
        if (!space.isComplete() || loop.stream().anyMatch(step -> step.label() == BoundedSearch.MESSAGE))
            return Optional.empty();
        // What was sent has been delivered, or is still waiting at the end.
        IntUnaryOperator waiting = end -> model.view(space.state(end)).waiting();
        return space.costliestRun(label -> label, waiting).map(steps -> {
            Replayer<S, M> run = follow(steps);
            List<Integer> identities = run.moves().stream()
                    .filter(move -> move.port() == Move.START && instance.identified())
                    .map(move -> move.draws().get(0))
                    .toList();
            return new WorstCase(run.verdict().messages(), identities, run.moves());
        });
    }

    private void termination(Optional<Lasso> endless) {
        Optional<Counterexample> stuck = runInto(deadEnds);
        Optional<Counterexample> looping = endless.map(lasso -> looping(lasso, "this run can go on for ever"));
        add("always-terminates", instance.profile().has(Profile.Trait.ALWAYS_TERMINATES), looping.or(() -> stuck));
        boolean claimed = !instance.profile().has(Profile.Trait.ONLY_ABLE_TO_FINISH);
        if (stuck.isPresent() || !space.isComplete() || endless.isEmpty() || space.almostSurelyReaches(finishes)) {
            add("terminates-with-probability-1", claimed, stuck);
            return;
        }
        String words = space.cutOffFrom(finishes).get(0)
                ? "no run ever ends; here is one"
                : "a scheduler has a chance of keeping the run going for ever; here is one endless run";
        add("terminates-with-probability-1", claimed, Optional.of(looping(endless.get(), words)));
    }

    private void ableToFinish() {
        BitSet trapped = space.isComplete() ? space.cutOffFrom(finishes) : (BitSet) deadEnds.clone();
        // A trace has to get past the start to be replayed.
        trapped.clear(0);
        Optional<List<Move>> way =
                space.shortestTrace(trapped).map(steps -> follow(steps).moves());
        String words = "from here no run ever finishes";
        add("can-always-finish", true, way.map(moves -> new Counterexample(moves, OptionalInt.empty(), words)));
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
        add(name, true, runInto(bad));
    }

    private void add(String name, boolean claimed, Optional<Counterexample> failure) {
        Truth otherwise = space.isComplete() ? Truth.HOLDS : Truth.UNDECIDED;
        findings.add(new Finding(name, claimed, failure.isPresent() ? Truth.FAILS : otherwise, failure));
    }

    private Optional<Counterexample> runInto(BitSet bad) {
        return space.shortestTrace(bad).map(steps -> told(follow(steps)));
    }

    private Counterexample revoking(List<Step> steps) {
        Replayer<S, M> run = follow(steps);
        make(run, model.revokingMove(run.view()));
        return told(run);
    }

    private Counterexample told(Replayer<S, M> run) {
        return new Counterexample(
                run.moves(), OptionalInt.empty(), run.verdict().words());
    }

    private Counterexample looping(Lasso lasso, String words) {
        List<Step> steps = new ArrayList<>(lasso.stem());
        // The first step is a move of every node.
        int loopsFrom = instance.network().size() - 1 + steps.size();
        steps.addAll(lasso.loop());
        return new Counterexample(follow(steps).moves(), OptionalInt.of(loopsFrom), words);
    }

    /** The space knows states only up to rotation and renaming, so real moves are sought that pass through the same. */
    private Replayer<S, M> follow(List<Step> steps) {
        Replayer<S, M> run = new Replayer<>(instance, event -> {});
        for (Step step : steps) {
            if (step.from() == 0) Deal.at(instance, step.branch()).moves().forEach(move -> make(run, move));
            else make(run, model.moveTo(run.view(), step.label(), space.state(step.to())));
        }
        long[] wanted = space.state(steps.get(steps.size() - 1).to());
        if (!Arrays.equals(model.encode(run.view()), wanted)) throw instance.unrepeatable();
        return run;
    }

    private void make(Replayer<S, M> run, Move move) {
        if (!run.make(move)) throw instance.unrepeatable();
    }
}
