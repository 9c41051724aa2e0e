package treeid.lab.experiment;

import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import treeid.lab.Move;

/**
 * A run that can be made again.
 *
 * @param loopsFrom the first of the moves that can be repeated for ever, if the run is endless
 */
public record Trace(LabCase labCase, List<Move> moves, OptionalInt loopsFrom) {
    public static final int MAX_NODES = 1_000;

    /** The first event that repeats. One move may be several events, as when two agents meet. */
    public OptionalInt firstLoopEvent() {
        if (loopsFrom.isEmpty()) return loopsFrom;
        AtomicInteger events = new AtomicInteger();
        labCase.algorithm()
                .replay(labCase.setup(), moves.subList(0, loopsFrom.getAsInt()), event -> events.incrementAndGet());
        return OptionalInt.of(events.get());
    }
}
