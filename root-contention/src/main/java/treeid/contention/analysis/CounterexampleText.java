package treeid.contention.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import treeid.check.StateSpace;
import treeid.check.Step;
import treeid.contention.analysis.ContenderState.Phase;
import treeid.contention.analysis.ContenderState.Signal;
import treeid.phy.Time;

/** Tells a failing run of the full model in words. */
final class CounterexampleText {
    private CounterexampleText() {}

    static List<StoryLine> of(StateSpace space, List<Step> run) {
        List<StoryLine> events = new ArrayList<>();
        int now = 0;
        long[] state = space.state(0);
        for (Step step : run) {
            long[] next = space.state(step.to());
            if (step.label() == ContentionModel.TIME_STEP) now++;
            else events.add(new StoryLine(Timing.time(now), move(state, next)));
            state = next;
        }
        events.add(new StoryLine(Timing.time(now), ending(state)));
        return List.copyOf(events);
    }

    private static String move(long[] before, long[] after) {
        ContenderState first = ContenderState.unpack(before[0]);
        ContenderState firstAfter = ContenderState.unpack(after[0]);
        int node = first.phase() != firstAfter.phase() || first.sawRequest() != firstAfter.sawRequest() ? 0 : 1;
        ContenderState was = ContenderState.unpack(before[node]);
        ContenderState is = ContenderState.unpack(after[node]);
        if (was.phase() == is.phase())
            return "n" + node + " sees "
                    + name(ContenderState.unpack(before[1 - node]).oldest());
        Time waited = Timing.time(was.waited());
        return "n" + node
                + switch (is.phase()) {
                    case FAST -> " lets the line go idle and throws fast";
                    case SLOW -> " lets the line go idle and throws slow";
                    case ASKED -> " ends a wait of " + waited + " on an idle line, and sends parent notify";
                    case ROOT ->
                        " ends a wait of " + waited + " seeing parent notify, sends child notify and becomes root";
                    case FLIP -> " sees parent notify against its own: contention again";
                    case CHILD -> " sees child notify and becomes the child";
                };
    }

    private static String ending(long[] state) {
        if (FullModel.hasTwoRoots(state)) return "both nodes are root";
        StringJoiner reasons =
                new StringJoiner("; ", "the handshake is stuck: ", "").setEmptyValue("the handshake is stuck");
        for (int node = 0; node < 2; node++) {
            Signal due = ContenderState.unpack(state[1 - node]).oldest();
            if (due == Signal.NONE) continue;
            String role = ContenderState.unpack(state[node]).phase() == Phase.ROOT ? ", already root," : "";
            reasons.add("n" + node + role + " has no move for " + name(due));
        }
        return reasons.toString();
    }

    private static String name(Signal signal) {
        return switch (signal) {
            case REQUEST -> "parent notify";
            case ACK -> "child notify";
            case IDLE -> "the line going idle";
            case NONE -> "nothing";
        };
    }
}
