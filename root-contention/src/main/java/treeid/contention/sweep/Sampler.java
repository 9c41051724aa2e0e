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
    private final List<PointResult> sampled = new ArrayList<>();
    private final List<Optimum> optima = new ArrayList<>();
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

    /** The points' list may make them on demand. */
    public List<PointResult> sample(List<SweepPoint> points) {
        sampled.clear();
        return List.copyOf(
                sample("sampling", points.size(), index -> new Task(sweep, points.get(index), false), sampled));
    }

    /** For each point, whatever its own p_fast, the one that gives the least mean election time or lateness. */
    public List<Optimum> optimize(List<SweepPoint> points) {
        optima.clear();
        for (SweepPoint point : points) {
            String stage = "optimising " + (optima.size() + 1) + " of " + points.size() + ", ";
            optima.add(new Optimizer(
                            sweep,
                            point,
                            (step, tasks) -> sample(stage + step, tasks.size(), tasks::get, new ArrayList<>()))
                    .run());
        }
        return optima();
    }

    /** What the latest {@link #sample} has finished, also if a fault ended it. */
    public List<PointResult> sampled() {
        return List.copyOf(sampled);
    }

    /** The same of {@link #optimize}. */
    public List<Optimum> optima() {
        return List.copyOf(optima);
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
