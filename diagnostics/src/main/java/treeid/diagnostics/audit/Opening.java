package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.List;

/**
 * What a recording shows before its first reset. A request and its grant look like contention, and a data prefix like a
 * handshake, so it is taken for an election only once it has gone on as nothing else does.
 */
final class Opening {
    enum Finding {
        OPEN,
        ELECTION,
        OTHER
    }

    private static final int MOST_STATES = 32;

    private final List<LineState> states = new ArrayList<>();
    private int backOffs;
    private boolean contended;

    List<LineState> states() {
        return states;
    }

    /** Whether to take it for an election though nothing more will come. */
    boolean showsContention() {
        return backOffs > 0;
    }

    Finding add(LineState state) {
        LineState before = states.isEmpty() ? state : states.get(states.size() - 1);
        states.add(state);
        if (contended && state.both(Reading.Z)) backOffs++;
        contended = state.both(Reading.ZERO) || (contended && !state.both(Reading.Z));
        if (backOffs == 2) return Finding.ELECTION;
        for (End end : End.values()) {
            Reading other = state.reading(end.other());
            boolean childLetGo = states.size() > 1 && state.reading(end) == Reading.ONE && other == Reading.Z;
            if (before.reading(end) == Reading.ONE) return childLetGo ? Finding.ELECTION : Finding.OTHER;
            if (state.reading(end) == Reading.ONE && (before.reading(end) != Reading.Z || other != Reading.ZERO))
                return Finding.OTHER;
        }
        return states.size() == MOST_STATES ? Finding.OTHER : Finding.OPEN;
    }
}
