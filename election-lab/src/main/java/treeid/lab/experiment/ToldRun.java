package treeid.lab.experiment;

import java.util.List;
import java.util.OptionalInt;
import treeid.lab.Event;
import treeid.lab.Run;

/**
 * A run with its events.
 *
 * @param events the first of the run's {@code steps}, or all
 * @param loopsFrom the first event that repeats, if the run is endless
 */
public record ToldRun(Run run, List<Event> events, long steps, OptionalInt loopsFrom) {}
