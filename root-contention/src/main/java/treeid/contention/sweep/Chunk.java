package treeid.contention.sweep;

import java.util.concurrent.CancellationException;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.Engine;
import treeid.tree.StandardPhy;
import treeid.tree.internal.ElectionFigures;

/** A fixed range of trials of one point: the unit of work of a sweep. */
public final class Chunk {
    /** Some milliseconds of work. The size depends on nothing but the bus, so every backend cuts the same chunks. */
    private static final int NODE_TRIALS = 20_000;

    private final Task task;
    private final long firstTrial;
    private final long endTrial;

    Chunk(Task task, long firstTrial) {
        this(task, firstTrial, Math.min(firstTrial + size(task), task.sweep().trials()));
    }

    Chunk(Task task, long firstTrial, long endTrial) {
        this.task = task;
        this.firstTrial = firstTrial;
        this.endTrial = endTrial;
    }

    private static int size(Task task) {
        int size = Math.max(4, NODE_TRIALS / task.point().topology().nodes().size());
        return Math.min(size, task.sweep().mostInChunk());
    }

    Task task() {
        return task;
    }

    long firstTrial() {
        return firstTrial;
    }

    long endTrial() {
        return endTrial;
    }

    /** Runs the trials on the calling thread. An interrupt cancels them. */
    public Summary run() {
        Sweep sweep = task.sweep();
        Bus bus = task.point().bus();
        ImportanceSampledCoins tilt =
                task.tilted() ? new ImportanceSampledCoins(bus, sweep.deadline().orElseThrow()) : null;
        Engine engine = Engine.create(bus, tilt == null ? sweep.phys() : StandardPhy.factory(tilt));
        long deadlineFs = sweep.deadline().map(Time::femtos).orElse(Long.MAX_VALUE);
        Summary summary = new Summary(bus.size());
        ElectionFigures figures = new ElectionFigures();
        for (long trial = firstTrial; trial < endTrial; trial++) {
            if (Thread.currentThread().isInterrupted()) throw new CancellationException();
            if (tilt != null) tilt.startTrial();
            engine.powerUp(sweep.seed(), trial);
            engine.run();
            figures.read(engine);
            boolean late = !figures.elected() || figures.electionFs() > deadlineFs;
            if (tilt != null) {
                summary.addTilted(late || tilt.cutShort() ? tilt.weight() : 0);
                continue;
            }
            summary.add(trial, figures);
            if (late && deadlineFs != Long.MAX_VALUE) summary.late++;
            if (sweep.keepsRows()) summary.rows.add(new Trial(trial, engine));
        }
        return summary;
    }
}
