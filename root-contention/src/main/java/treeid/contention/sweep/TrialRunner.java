package treeid.contention.sweep;

import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Time;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;
import treeid.tree.internal.BusGraph;
import treeid.tree.internal.ElectionFigures;

/** Runs trials for the points of a chunk, and credits each run to all the points that share it. */
final class TrialRunner {
    private final Sweep sweep;
    private final SweepPoint first;
    private final Bus bus;
    private final long deadlineFs;
    private final PointSums[] sums;

    /** One for each point, or none if the trials are plain. */
    private final ImportanceSampledCoins[] tilts;

    private final ForkingCoins coins;
    private final PhyFactory phys;
    private final ElectionFigures figures = new ElectionFigures();
    private @Nullable Engine engine;
    private int maxHops;

    TrialRunner(List<Task> tasks) {
        sweep = tasks.get(0).sweep();
        first = tasks.get(0).point();
        bus = first.bus();
        deadlineFs = sweep.deadline().map(Time::femtos).orElse(Long.MAX_VALUE);
        sums = new PointSums[tasks.size()];
        tilts = new ImportanceSampledCoins[tasks.get(0).tilted() ? tasks.size() : 0];
        for (int point = 0; point < sums.length; point++) sums[point] = new PointSums(bus.size());
        for (int point = 0; point < tilts.length; point++)
            tilts[point] = new ImportanceSampledCoins(bus, new Time(deadlineFs));
        coins = new ForkingCoins(
                tasks.size(), (point, node) -> rule(tasks.get(point).point(), point, node));
        phys = sweep.phys().orElse(StandardPhy.factory(coins));
    }

    /** A node's back-off at one point, given its settings at the first. */
    private Backoff rule(SweepPoint point, int index, NodeSettings node) {
        boolean standard = node.backoff() instanceof BackoffRule.Standard;
        double pFast = standard
                ? point.topology()
                        .nodes()
                        .get(node.index())
                        .pFast()
                        .orElse(point.settings().pFast())
                : node.pFast();
        if (tilts.length > 0) return tilts[index].coin(pFast);
        return standard ? Backoff.biased(pFast) : Backoff.of(node);
    }

    void run(long trial) {
        Engine engine = engineFor(trial);
        for (ImportanceSampledCoins tilt : tilts) tilt.startTrial();
        coins.startTrial(engine);
        engine.powerUp(sweep.seed(), trial);
        do {
            engine.run();
            credit(engine, trial);
        } while (coins.restoreNextFork());
    }

    private Engine engineFor(long trial) {
        if (first.topology().isAnyTree()) {
            Bus drawn = Bus.ofTrial(first.topology(), first.settings(), sweep.seed(), trial);
            maxHops = Math.max(maxHops, new BusGraph(drawn).maxHops());
            return Engine.create(drawn, phys);
        }
        if (engine == null) engine = Engine.create(bus, phys);
        return engine;
    }

    private void credit(Engine engine, long trial) {
        figures.read(engine);
        boolean late = !figures.elected() || figures.electionFs() > deadlineFs;
        for (int i = 0; i < coins.pointsInRun(); i++) {
            int point = coins.pointInRun(i);
            if (tilts.length > 0) {
                sums[point].addTilted(late || tilts[point].cutShort() ? tilts[point].weight() : 0);
                continue;
            }
            sums[point].add(trial, figures);
            if (late && deadlineFs != Long.MAX_VALUE) sums[point].late++;
            if (sweep.keepsRows()) sums[point].rows.add(new Trial(trial, engine));
        }
    }

    Summary summary() {
        for (PointSums point : sums) point.maxHops = maxHops;
        return new Summary(List.of(sums));
    }
}
