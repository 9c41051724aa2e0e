package treeid.lab.experiment;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Run.Ending;
import treeid.support.Estimate;
import treeid.support.Interval;

/**
 * The trials of one case, summed up. Means are over the runs that ended with an answer, right or wrong.
 *
 * @param firsts the first run with each ending
 */
public record TrialStatistics(
        LabCase labCase, int diameter, Mean messages, Mean rounds, Map<Ending, Long> counts, Map<Ending, Run> firsts) {

    /** Above this many links, runs side by side would cost too much memory. */
    private static final int MAX_PARALLEL_LINKS = 200_000;

    /** Welford's running mean and spread, and the extremes. */
    public static final class Mean {
        private long count;
        private double mean;
        private double squares;
        private long least = Long.MAX_VALUE;
        private long most;

        void add(long value) {
            least = Math.min(least, value);
            most = Math.max(most, value);
            double step = (double) value - mean;
            mean += step / (double) ++count;
            squares += step * ((double) value - mean);
        }

        public double value() {
            return count == 0 ? Double.NaN : mean;
        }

        public double min() {
            return count == 0 ? Double.NaN : (double) least;
        }

        public double max() {
            return count == 0 ? Double.NaN : (double) most;
        }

        public double halfWidth95() {
            return Estimate.of(mean, Math.sqrt(squares / (double) (count - 1) / (double) count), count)
                    .ci95()
                    .orElse(Double.NaN);
        }
    }

    public static TrialStatistics of(LabCase labCase, Stream<Run> runs) {
        Mean messages = new Mean();
        Mean rounds = new Mean();
        Map<Ending, Long> counts = new EnumMap<>(Ending.class);
        Map<Ending, Run> firsts = new EnumMap<>(Ending.class);
        runs.forEachOrdered(run -> {
            counts.merge(run.ending(), 1L, Long::sum);
            firsts.putIfAbsent(run.ending(), run);
            if (run.ending() == Ending.FAILURE || run.ending() == Ending.UNFINISHED) return;
            messages.add(run.messages());
            rounds.add(run.rounds());
        });
        return new TrialStatistics(labCase, labCase.network().graph().diameter(), messages, rounds, counts, firsts);
    }

    /** Trials run side by side but are added in order, so the sums do not depend on the number of cores. */
    public static TrialStatistics sample(LabCase labCase, long seed, long trials, DoubleConsumer progress) {
        int links = labCase.network().graph().edges();
        int batch = Math.max(1, Math.min(4096, MAX_PARALLEL_LINKS / (1 + links)));
        LongFunction<List<Run>> batchFrom = from -> {
            progress.accept((double) from / (double) trials);
            LongStream numbers =
                    LongStream.range(from, Math.min(trials, from + batch)).parallel();
            return numbers.mapToObj(trial -> labCase.trial(seed, trial, null)).toList();
        };
        Stream<List<Run>> batches = LongStream.iterate(1, from -> from < trials, from -> from + batch)
                .mapToObj(batchFrom);
        return of(labCase, Stream.concat(Stream.of(labCase.trial(seed, 0, null)), batches.flatMap(List::stream)));
    }

    public long count(Ending ending) {
        return counts.getOrDefault(ending, 0L);
    }

    public long trials() {
        return messages.count + unanswered();
    }

    /** The runs that failed or did not finish. */
    public long unanswered() {
        return count(Ending.FAILURE) + count(Ending.UNFINISHED);
    }

    /** |E| + N log2 N: the order of the messages that an election for every network needs. It has no constant factor. */
    public double messageBound() {
        int size = labCase.network().size();
        return labCase.network().graph().edges() + size * Math.log(size) / Math.log(2);
    }

    /** NaN if draws are fixed, since a formula takes them to be random. */
    public double theory() {
        if (!labCase.setup().draws().isEmpty()) return Double.NaN;
        Optional<Profile.Theory> theory = labCase.profile().theory();
        return theory.map(known -> known.cost().applyAsDouble(labCase.setup())).orElse(Double.NaN);
    }

    /** The share of wrong answers, for a Monte Carlo algorithm. */
    public Interval pWrong() {
        return labCase.profile().has(Profile.Trait.MONTE_CARLO)
                ? Interval.ofShareByWilson(count(Ending.WRONG), messages.count)
                : Interval.UNDEFINED;
    }
}
