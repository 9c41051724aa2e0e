package treeid.tree;

import java.util.BitSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;

/** Watches how the first reset of a generation goes in one part of a bus. */
final class ResetRecorder implements BusListener {

    private final BitSet reset = new BitSet();
    private @Nullable Snapshot first;
    private @Nullable Time second;
    private boolean beganShort;
    private boolean over;

    @Override
    public void changed(Snapshot before, Snapshot after) {
        if (over || after.state() == before.state()) return;
        if (after.state() == PhyState.R0_RESET_START) {
            if (first == null) first = after;
            if (reset.get(after.node()) && second == null) second = after.time();
            reset.set(after.node());
        } else if (first != null
                && before.state() == PhyState.R0_RESET_START
                && after.node() == first.node()
                && second == null) {
            beganShort = after.tick() - first.tick() == Timers.SHORT_RESET_TIME;
        }
        over = first != null && after.state() == PhyState.S4_SELF_ID_TRANSMIT;
    }

    boolean hasBegun() {
        return first != null;
    }

    ResetKind kind() {
        return !beganShort ? ResetKind.LONG : second == null ? ResetKind.SHORT : ResetKind.DOUBLED;
    }

    /** From the first entry to R0 until some node enters it again. */
    Optional<Time> doubledAfter() {
        return beganShort && first != null && second != null
                ? Optional.of(new Time(second.femtos() - first.time().femtos()))
                : Optional.empty();
    }
}
