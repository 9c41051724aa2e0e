package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out a sweep on a backend. Not for use by several threads. */
public final class Sampler {
    private final Sweep sweep;
    private final Backend backend;

    private SweepListener listener = SweepListener.NONE;
    private @Nullable Checkpoint checkpoint;

    public Sampler(Sweep sweep, Backend backend) {
        this.sweep = sweep;
        this.backend = backend;
    }

    public Sampler listener(SweepListener value) {
        listener = value;
        return this;
    }

    /** Takes from the checkpoint what it has, and adds what is done. */
    public Sampler checkpoint(Checkpoint value) {
        checkpoint = value;
        return this;
    }

    /** Fills an empty list, so that what is finished outlasts a fault, and returns it. The points' list may make them on demand. */
    public List<PointResult> sample(List<SweepPoint> points, List<PointResult> results) {
        return sample("sampling", points.size(), index -> new Task(sweep, points.get(index), false), results);
    }

    /** Fills an empty list with each point's best p_fast, whatever its own: the one that gives the least mean election time or lateness. */
    public List<Optimum> optimize(List<SweepPoint> points, List<Optimum> optima) {
        for (SweepPoint point : points) {
            String stage = "optimising " + (optima.size() + 1) + " of " + points.size() + ", ";
            Optimizer optimizer = new Optimizer(
                    sweep, point, (step, tasks) -> sample(stage + step, tasks.size(), tasks::get, new ArrayList<>()));
            optima.add(optimizer.run());
        }
        return optima;
    }

    private List<PointResult> sample(String stage, int count, IntFunction<Task> tasks, List<PointResult> results) {
        listener.stage().accept(stage);
        new Pipeline(backend, listener, checkpoint, count, tasks)
                .run((index, task, total) -> results.add(PointResult.of(task, total)));
        int[] rare = IntStream.range(0, count)
                .filter(index -> needsTilt(results.get(index)))
                .toArray();
        if (rare.length == 0) return results;

        listener.stage().accept(stage + ", the tail");
        IntFunction<Task> tilted = index -> tasks.apply(rare[index]).withTilt();
        new Pipeline(backend, listener, checkpoint, rare.length, tilted)
                .run((index, task, total) ->
                        results.set(rare[index], results.get(rare[index]).refined(task, total)));
        return results;
    }

    private boolean needsTilt(PointResult result) {
        return sweep.standard()
                && result.tailOnlyCounted()
                && ImportanceSampledCoins.applyTo(result.point().bus());
    }
}
