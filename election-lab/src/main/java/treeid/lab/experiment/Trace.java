package treeid.lab.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import treeid.lab.Event;
import treeid.lab.Move;
import treeid.lab.Run;

/**
 * A run that can be made again.
 *
 * @param loopsFrom the first of the moves that can be repeated for ever, if the run is endless
 */
public record Trace(LabCase labCase, List<Move> moves, OptionalInt loopsFrom) {
    public static final int MAX_NODES = 1_000;

    /** A run that has not ended counts as a failure if the trace marks it as endless. */
    public ToldRun replay() {
        List<Event> events = new ArrayList<>();
        Run run = labCase.algorithm().replay(labCase.setup(), moves, events::add);
        if (loopsFrom.isEmpty()) return new ToldRun(run, events, events.size(), loopsFrom);
        // One move may be several events, as when two agents meet.
        List<Event> stem = new ArrayList<>();
        labCase.algorithm().replay(labCase.setup(), moves.subList(0, loopsFrom.getAsInt()), stem::add);
        if (run.ending() == Run.Ending.UNFINISHED) {
            String words = "the run has not ended, and the trace marks it as endless";
            run = new Run(Run.Ending.FAILURE, run.leader(), run.messages(), run.rounds(), words);
        }
        return new ToldRun(run, events, events.size(), OptionalInt.of(stem.size()));
    }
}
