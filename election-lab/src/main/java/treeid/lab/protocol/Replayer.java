package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Run;
import treeid.lab.UnsuitableException;
import treeid.lab.search.DrawEnumerator;

/** Makes given moves one by one, and judges where they lead. */
final class Replayer<S, M> {
    private final ProtocolInstance<S, M> instance;
    private final Simulator<S, M> simulator;
    private final List<Move> moves = new ArrayList<>();

    /** Null until every node has started. */
    private @Nullable ElectionJudge<S, M> judge;

    private Optional<String> firstFault = Optional.empty();

    Replayer(ProtocolInstance<S, M> instance, Consumer<Event> observer) {
        this.instance = instance;
        simulator = new Simulator<>(instance, new DrawEnumerator(), observer);
    }

    /** False if the move is not possible. */
    boolean make(Move move) {
        if (!simulator.make(move)) return false;
        moves.add(move);
        if (moves.size() == instance.network().size()) judge = new ElectionJudge<>(instance, simulator);
        if (judge != null && firstFault.isEmpty()) {
            firstFault = judge.breach(simulator);
            if (firstFault.isEmpty() && judge.elects()) firstFault = simulator.revocation();
        }
        return true;
    }

    List<Move> moves() {
        return List.copyOf(moves);
    }

    View<S, M> view() {
        return simulator;
    }

    /** A fault of the last state is named before an earlier one, unless the last step took back a decision. */
    Run verdict() {
        if (judge == null) throw new UnsuitableException("the trace ends before every node has started");
        Run last = simulator.canGoOn() ? cutShort(judge) : simulator.ended(judge);
        if (last.ending() == Run.Ending.FAILURE && simulator.revocation().isEmpty()) return last;
        return firstFault
                .map(fault -> simulator.stopped(Run.Ending.FAILURE, fault))
                .orElse(last);
    }

    private Run cutShort(ElectionJudge<S, M> judge) {
        return judge.breach(simulator)
                .map(fault -> simulator.stopped(Run.Ending.FAILURE, fault))
                .orElseGet(() -> simulator.stopped(Run.Ending.UNFINISHED, "the trace ends, and the run could go on"));
    }
}
