package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out a sweep on a backend. Not for use by several threads. */
public final class Sampler {
    private final Sweep sweep;
    private final Backend backend;
    private SweepListener listener = new SweepListener() {};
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
        return sample("sampling", points.size(), index -> new Task(sweep, points.get(index), false), listener::sampled);
    }

    /** For each point, whatever its own p_fast, the one that gives the least mean election time or lateness. */
    public List<Optimum> optimize(List<SweepPoint> points) {
        List<Optimum> optima = new ArrayList<>();
        for (SweepPoint point : points) {
            String stage = "optimising " + (optima.size() + 1) + " of " + points.size();
            optima.add(new Optimizer(
                            sweep,
                            point,
                            (step, tasks) -> sample(stage + ", " + step, tasks.size(), tasks::get, result -> {}))
                    .run());
            listener.optimized(optima.get(optima.size() - 1));
        }
        return optima;
    }

    private List<PointResult> sample(String stage, int count, IntFunction<Task> tasks, Consumer<PointResult> sampled) {
        List<PointResult> results = new ArrayList<>();
        listener.stage(stage);
        new Pipeline(backend, listener, checkpoint, count, tasks).run((index, task, total) -> {
            results.add(PointResult.of(task, total));
            sampled.accept(results.get(index));
        });
        if (!sweep.standard()) return results;

        int[] rare = IntStream.range(0, count)
                .filter(index -> results.get(index).tailOnlyCounted())
                .filter(index -> ImportanceSampledCoins.applyTo(
                        results.get(index).point().bus()))
                .toArray();
        if (rare.length == 0) return results;
        listener.stage(stage + ", the tail");
        IntFunction<Task> tilted = index -> new Task(
                tasks.apply(rare[index]).sweep(), results.get(rare[index]).point(), true);
        new Pipeline(backend, listener, checkpoint, rare.length, tilted)
                .run((index, task, total) ->
                        results.set(rare[index], results.get(rare[index]).refined(task, total)));
        return results;
    }
}
