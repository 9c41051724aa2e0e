package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.TreeMap;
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
import treeid.lab.internal.DrawEnumerator;
import treeid.lab.internal.Exploration;

/** Gives a verdict on each property of an explored network. */
final class Verifier<S, M> {
    private final ProtocolInstance<S, M> instance;
    private final NetworkModel<S, M> model;
    private final StateSpace space;
    private final BitSet ends;
    private final List<Finding> findings = new ArrayList<>();

    private Verifier(ProtocolInstance<S, M> instance, NetworkModel<S, M> model, StateSpace space) {
        this.instance = instance;
        this.model = model;
        this.space = space;
        ends = space.deadEnds();
    }

    static <S, M> Verification verify(ProtocolInstance<S, M> instance, IntConsumer progress) {
        return Exploration.judged(
                () -> new NetworkModel<>(instance),
                instance.setup().maxStates(),
                progress,
                (model, space) -> new Verifier<>(instance, model, space).judge());
    }

    private Verification judge() {
        ReferenceSimulator<S, M> first = new ReferenceSimulator<>(instance);
        first.startAll(new DrawEnumerator());
        boolean elects = instance.protocol().answer(first).isEmpty();
        BitSet wrong = endsWhere(end -> instance.protocol()
                .answer(end)
                .filter(answer -> !answer.right())
                .isPresent());
        if (elects) {
            never("never-two-leaders", where(view -> count(view, Role.LEADER) > 1));
            never("losers-know", endsWhere(end -> count(end, Role.LEADER) > 0 && count(end, Role.ACTIVE) > 0));
        } else {
            findings.add(finding(
                    "right-answer",
                    !instance.profile().monteCarlo(),
                    space.shortestTrace(wrong).map(this::ending)));
        }
        never("no-dead-end", endsWhere(end -> end.waiting() > 0 || (elects && count(end, Role.LEADER) == 0)));
        new TreeMap<>(instance.protocol().invariants()).forEach((name, claim) -> never(name, where(claim.negate())));
        termination();
        if (instance.profile().onlyAbleToFinish()) ableToFinish();

        double[] chances = model.chances();
        double[] rewards =
                NetworkModel.MESSAGES.stream().mapToDouble(reward -> reward).toArray();
        ToDoubleFunction<Extreme> messages = extreme ->
                Exploration.solved(space, () -> Solver.expectedReward(space, ends, extreme, rewards), chances);
        OptionalDouble chanceOfWrong = instance.profile().monteCarlo()
                ? OptionalDouble.of(
                        Exploration.solved(space, () -> Solver.reachability(space, wrong, Extreme.GREATEST), chances))
                : OptionalDouble.empty();
        // The state before the start is not the algorithm's.
        return new Verification(
                space.isComplete(),
                space.size() - 1L,
                List.copyOf(findings),
                messages.applyAsDouble(Extreme.LEAST),
                messages.applyAsDouble(Extreme.GREATEST),
                chanceOfWrong);
    }

    private void termination() {
        Optional<Lasso> endless = space.endlessRun();
        findings.add(finding(
                "always-terminates",
                instance.profile().alwaysTerminates(),
                endless.map(lasso -> looping(lasso, "this run can go on for ever"))));
        boolean claimed = !instance.profile().onlyAbleToFinish();
        if (!space.isComplete() || endless.isEmpty() || space.almostSurelyReaches(ends)) {
            findings.add(finding("terminates-with-probability-1", claimed, Optional.empty()));
            return;
        }
        String words = space.cutOffFrom(ends).get(0)
                ? "no run ever ends; here is one"
                : "a scheduler has a chance of keeping the run going for ever; here is one endless run";
        findings.add(finding("terminates-with-probability-1", claimed, Optional.of(looping(endless.get(), words))));
    }

    private void ableToFinish() {
        BitSet trapped = space.isComplete() ? space.cutOffFrom(ends) : new BitSet();
        // A trace has to get past the start to be replayed.
        trapped.clear(0);
        findings.add(finding(
                "can-always-finish",
                true,
                space.shortestTrace(trapped)
                        .map(steps ->
                                new Counterexample(moves(steps), OptionalInt.empty(), "from here no run ever ends"))));
    }

    private int count(View<S, M> view, Role role) {
        int count = 0;
        for (S state : view.states()) count += instance.protocol().role(state) == role ? 1 : 0;
        return count;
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

    private Counterexample ending(List<Step> steps) {
        List<Move> moves = moves(steps);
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

    /** The space knows states only up to rotation and renaming, so real moves are sought that pass through the same. */
    private List<Move> moves(List<Step> steps) {
        List<Move> moves = new ArrayList<>();
        ReferenceSimulator<S, M> simulator = new ReferenceSimulator<>(instance);
        for (Step step : steps) simulator = advance(simulator, space.state(step.to()), moves);
        return List.copyOf(moves);
    }

    private ReferenceSimulator<S, M> advance(ReferenceSimulator<S, M> simulator, long[] wanted, List<Move> moves) {
        for (Move place : moves.isEmpty() ? List.of(new Move(0, Move.START, 0, List.of())) : simulator.places()) {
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
        throw new IllegalStateException(
                "the rules of " + instance.profile().name() + " gave different results for the same arguments");
    }
}
