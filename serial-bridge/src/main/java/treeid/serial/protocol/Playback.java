package treeid.serial.protocol;

import java.util.List;
import java.util.Optional;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;

/** Does what a PHY once did, at the same ticks, whatever it is told. */
public class Playback extends ReportedPhy {
    /** Later than any run, but unlike {@link #NEVER} it can keep the bus from rest. */
    private static final long SOME_DAY = NEVER - 1;

    private final List<RecordedEdge> changes;
    private int next;

    public Playback(List<RecordedEdge> changes) {
        this.changes = changes;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        forget();
        next = 0;
    }

    @Override
    public long step(long tick, Ports ports) {
        for (; !exhausted() && changes.get(next).tick() <= tick; next++) {
            show(changes.get(next).status(), ports);
            busy = changes.get(next).busy();
        }
        return exhausted() ? SOME_DAY : changes.get(next).tick();
    }

    protected final boolean exhausted() {
        return next == changes.size();
    }

    protected final Optional<RecordedEdge> current() {
        return next == 0 ? Optional.empty() : Optional.of(changes.get(next - 1));
    }
}
