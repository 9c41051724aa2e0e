package treeid.contention.sweep;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.StandardPhy;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.diagnosis.ElectionFigures;

/** Runs trials for the tasks of a chunk, and credits each run to all the tasks that share it. */
final class TrialRunner {
    private final Sweep sweep;
    private final SweepPoint first;
    private final Bus bus;
    private final long[] deadlinesFs;
    private final PointSums[] sums;

    /** Tasks that differ only in their deadlines are one point to the coins. These are each point's first task, and then the end. */
    private final int[] firstTasks;

    /** One for each task, or none if the trials are plain. */
    private final ImportanceSampledCoins[] tilts;

    private final ForkingCoins coins;
    private final PhyFactory phys;
    private final boolean hasLaterEvents;

    private @Nullable Engine engine;
    private int maxHops;

    TrialRunner(List<Task> tasks) {
        sweep = tasks.get(0).sweep();
        first = tasks.get(0).point();
        bus = first.bus();
        hasLaterEvents = bus.topology().hasLaterEvents();
        deadlinesFs = tasks.stream().mapToLong(Task::deadlineFs).toArray();
        sums = new PointSums[tasks.size()];
        Arrays.setAll(sums, task -> new PointSums(bus.size()));
        tilts = new ImportanceSampledCoins[tasks.get(0).tilted() ? tasks.size() : 0];
        Arrays.setAll(tilts, task -> new ImportanceSampledCoins(bus, new Time(deadlinesFs[task])));
        firstTasks = IntStream.rangeClosed(0, tasks.size())
                .filter(task -> task == 0
                        || task == tasks.size()
                        || !SharedTrials.sameRuns(tasks.get(task - 1), tasks.get(task)))
                .toArray();
        coins = new ForkingCoins(firstTasks.length - 1, (point, node) -> rule(tasks, firstTasks[point], node));
        phys = sweep.phys().orElse(StandardPhy.factory(coins));
    }

    /** A node's back-off in one task, given its settings in the first. */
    private Backoff rule(List<Task> tasks, int task, NodeSettings inFirst) {
        SweepPoint point = tasks.get(task).point();
        NodeSettings node = inFirst.in(point.topology(), point.settings());
        return tilts.length > 0 ? tilts[task].coin(node.pFast()) : Backoff.of(node);
    }

    void run(long trial) {
        if (hasLaterEvents) {
            BringUpResult result = bringUp(trial);
            credit(0, trial, result.figures(), result.settled());
            return;
        }
        Engine engine = engineFor(trial);
        for (ImportanceSampledCoins tilt : tilts) tilt.startTrial();
        coins.startTrial(engine);
        engine.powerUp(sweep.seed(), trial);
        do {
            engine.run();
            ElectionFigures figures = ElectionFigures.of(engine);

            for (int i = 0; i < coins.pointsInRun(); i++)
                credit(coins.pointInRun(i), trial, figures, figures.elected());
        } while (coins.restoreNextFork());
    }

    /** A bus with plug events or software takes the very path of a single run. */
    private BringUpResult bringUp(long trial) {
        BringUp run = BringUp.of(busFor(trial)).seed(sweep.seed()).trial(trial);
        sweep.phys().ifPresent(own -> run.replacePhys(standard -> own));
        return run.run();
    }

    private Engine engineFor(long trial) {
        if (engine == null || first.topology().isAnyTree()) engine = Engine.create(busFor(trial), phys);
        return engine;
    }

    private Bus busFor(long trial) {
        if (!first.topology().isAnyTree()) return bus;
        Bus drawn = Bus.ofTrial(first.topology(), first.settings(), sweep.seed(), trial);
        maxHops = Math.max(maxHops, new BusGraph(drawn).maxHops());
        return drawn;
    }

    private void credit(int point, long trial, ElectionFigures figures, boolean settled) {
        if (tilts.length > 0) {
            boolean late = PointSums.misses(figures, settled, deadlinesFs[point]) || tilts[point].cutShort();
            sums[point].addTilted(trial, late ? tilts[point].weight() : 0);
            return;
        }
        for (int task = firstTasks[point]; task < firstTasks[point + 1]; task++)
            sums[task].add(trial, figures, settled, deadlinesFs[task]);
        if (sweep.keepsRows()) sums[firstTasks[point]].rows.add(new Trial(trial, figures, settled));
    }

    Summary summary() {
        for (PointSums point : sums) point.maxHops = maxHops;
        return new Summary(List.of(sums));
    }
}
