package treeid.contention.sweep;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Follows a sweep. Calls come in order, on the thread that runs it.
 *
 * @param stage is told the name of each stage as it begins, for a progress bar
 * @param progress is told the share of the stage that is done, from 0 to 1
 * @param trial is told of each trial, if the sweep keeps rows
 */
public record SweepListener(Consumer<String> stage, DoubleConsumer progress, BiConsumer<SweepPoint, Trial> trial) {
    static final SweepListener NONE = new SweepListener(name -> {}, share -> {}, (point, trial) -> {});
}
