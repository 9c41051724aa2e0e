package treeid.contention.sweep;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs some tasks: groups neighbours that share their trials, cuts chunks lazily, keeps a window of them under way, and merges them in order. */
final class Pipeline {
    interface Sink {
        void finished(int index, Task task, PointSums total);
    }

    /** A task that has been begun. */
    private static final class Work {
        final Task task;
        final PointSums total;
        double share;

        Work(Task task, PointSums total) {
            this.task = task;
            this.total = total;
            share = task.share(total);
        }
    }

    /** A chunk under way, and whom it is for. */
    private record Pending(List<Work> works, Future<Summary> summary) {}

    /** Tasks that share their trials. A checkpoint may start them at different trials, and a precision end them so. */
    private static final class Group {
        final List<Work> works;
        final Deque<Pending> chunks = new ArrayDeque<>();
        long nextTrial;

        Group(List<Work> works) {
            this.works = works;
        }

        List<Work> unfinished() {
            return works.stream().filter(work -> work.share < 1).toList();
        }

        double sumOfShares() {
            return works.stream().mapToDouble(work -> work.share).sum();
        }
    }

    private final Backend backend;
    private final SweepListener listener;
    private final @Nullable Checkpoint checkpoint;
    private final int count;
    private final IntFunction<Task> tasks;
    private final Deque<Group> begun = new ArrayDeque<>();
    private int nextTask;
    private int underWay;

    Pipeline(
            Backend backend,
            SweepListener listener,
            @Nullable Checkpoint checkpoint,
            int count,
            IntFunction<Task> tasks) {
        this.backend = backend;
        this.listener = listener;
        this.checkpoint = checkpoint;
        this.count = count;
        this.tasks = tasks;
    }

    void run(Sink sink) {
        try {
            int index = 0;
            while (index < count) {
                fill();
                Group group = begun.element();
                while (!group.unfinished().isEmpty()) {
                    fill();
                    mergeNext(group);
                    listener.progress().accept((index + group.sumOfShares()) / count);
                }
                abandon(begun.remove());
                for (Work work : group.works) sink.finished(index++, work.task, work.total);
            }
        } finally {
            begun.forEach(this::abandon);
        }
    }

    private void mergeNext(Group group) {
        underWay--;
        Pending chunk = group.chunks.remove();
        List<PointSums> sums = await(chunk.summary()).points();
        boolean due = checkpoint != null && checkpoint.due();
        for (int i = 0; i < sums.size(); i++) {
            Work work = chunk.works().get(i);
            if (work.share >= 1) continue;
            for (Trial trial : sums.get(i).rows) listener.trial().accept(work.task.point(), trial);
            work.total.merge(sums.get(i));
            work.share = work.task.share(work.total);
            if (checkpoint != null && (due || work.share >= 1)) checkpoint.save(work.task, work.total);
        }
        if (checkpoint != null && due) checkpoint.sync();
    }

    private void fill() {
        while (underWay < backend.window()) {
            Group last = begun.peekLast();
            if (last != null && submitNext(last)) continue;
            if (nextTask == count || begun.size() >= backend.window()) return;
            begun.add(nextGroup());
        }
    }

    /** False if the group needs no more chunks. */
    private boolean submitNext(Group group) {
        List<Work> unfinished = group.unfinished();
        if (unfinished.isEmpty()) return false;
        long leastDone =
                unfinished.stream().mapToLong(work -> work.total.trials).min().orElseThrow();
        long firstTrial = Math.max(group.nextTrial, leastDone);
        if (firstTrial >= unfinished.get(0).task.sweep().trials()) return false;
        List<Work> works = unfinished.stream()
                .filter(work -> work.total.trials <= firstTrial)
                .toList();
        Chunk chunk = new Chunk(works.stream().map(work -> work.task).toList(), firstTrial);
        group.chunks.add(new Pending(works, backend.submit(chunk)));
        group.nextTrial = chunk.endTrial();
        underWay++;
        return true;
    }

    private Group nextGroup() {
        Task first = tasks.apply(nextTask++);
        List<Work> works = new ArrayList<>(List.of(begin(first)));
        boolean canFork = SharedTrials.canFork(first);
        for (; nextTask < count; nextTask++) {
            Task next = tasks.apply(nextTask);
            // A point's deadlines stay together, since a rig may not repeat its trials.
            boolean full = works.size() >= SharedTrials.MOST_POINTS
                    && !SharedTrials.sameRuns(works.get(works.size() - 1).task, next);
            if (full || !SharedTrials.between(first, next, canFork)) break;
            works.add(begin(next));
        }
        return new Group(works);
    }

    private Work begin(Task task) {
        PointSums saved = checkpoint == null ? null : checkpoint.saved(task);
        int nodes = task.point().topology().nodes().size();
        return new Work(task, saved == null ? new PointSums(nodes) : saved);
    }

    /** Chunks past the point at which the tasks proved precise enough count for nothing. */
    private void abandon(Group group) {
        underWay -= group.chunks.size();
        group.chunks.forEach(chunk -> chunk.summary().cancel(true));
    }

    private static Summary await(Future<Summary> summary) {
        try {
            return summary.get();
        } catch (InterruptedException e) {
            summary.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("the sweep was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException cause) throw cause;
            if (e.getCause() instanceof Error cause) throw cause;
            throw new IllegalStateException(e);
        }
    }
}
