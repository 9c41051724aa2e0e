package treeid.contention.sweep;

import java.util.List;
import java.util.concurrent.CancellationException;

/** A fixed range of trials, of one point or of several that differ only in their coins' chances: the unit of work of a sweep. */
public record Chunk(List<Task> tasks, long firstTrial, long endTrial) {
    /** Some milliseconds of work. The size depends on nothing but the bus, so every backend cuts the same chunks. */
    private static final int NODE_TRIALS = 20_000;

    Chunk(List<Task> tasks, long firstTrial) {
        this(tasks, firstTrial, end(tasks.get(0), firstTrial));
    }

    private static long end(Task task, long firstTrial) {
        Sweep sweep = task.sweep();
        int size = Math.max(4, NODE_TRIALS / task.point().topology().nodes().size());
        return Math.min(firstTrial + Math.min(size, sweep.mostInChunk()), sweep.trials());
    }

    /** Runs the trials on the calling thread. An interrupt cancels them. */
    public Summary run() {
        TrialRunner runner = new TrialRunner(tasks);
        for (long trial = firstTrial; trial < endTrial; trial++) {
            if (Thread.currentThread().isInterrupted()) throw new CancellationException();
            runner.run(trial);
        }
        return runner.summary();
    }
}
