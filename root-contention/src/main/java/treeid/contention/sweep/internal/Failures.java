package treeid.contention.sweep.internal;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import treeid.contention.sweep.PointResult;

/** The trials that did not end with one root and every other node its descendant. */
public final class Failures {
    /** Each such trial has one. */
    public enum Cause {
        TWO_ROOTS,
        STUCK,
        UNSETTLED,
        LOOPS;

        public long count(PointResult result) {
            return switch (this) {
                case TWO_ROOTS -> result.twoRoots();
                case STUCK -> result.stuck();
                case UNSETTLED -> result.unsettled();
                case LOOPS -> result.loops();
            };
        }

        public long count(List<PointResult> results) {
            return results.stream().mapToLong(this::count).sum();
        }
    }

    private Failures() {}

    public static long count(PointResult result) {
        return result.trials() - result.elected();
    }

    public static boolean any(PointResult result) {
        return count(result) > 0;
    }

    public static boolean any(List<PointResult> results) {
        return results.stream().anyMatch(Failures::any);
    }

    public static double share(PointResult result) {
        return (double) count(result) / result.trials();
    }

    /** The first of the points with the greatest share. */
    public static PointResult worst(List<PointResult> results) {
        return Collections.max(results, Comparator.comparingDouble(Failures::share));
    }

    /** The causes that occur. */
    public static List<Cause> causes(List<PointResult> results) {
        return Stream.of(Cause.values())
                .filter(cause -> cause.count(results) > 0)
                .toList();
    }

    /** What the chance of failure is below at each of some points without one. They share random numbers, so their trials do not add up. */
    public static double bound(List<PointResult> clean) {
        return Collections.min(clean, Comparator.comparingLong(PointResult::trials))
                .unelected()
                .high();
    }
}
