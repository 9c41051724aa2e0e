package treeid.lab.experiment;

import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;
import treeid.lab.Run;
import treeid.support.Estimate;
import treeid.support.Interval;
import treeid.support.SplitMix;

/** The trials of one case, summed up. Means are over the runs that ended with an answer, right or wrong. */
public final class TrialStatistics {

    /** Above this many links, runs side by side would cost too much memory. */
    private static final int MAX_PARALLEL_LINKS = 200_000;

    private final LabCase labCase;
    private final int diameter;
    private final Run first;
    private final Mean messages = new Mean();
    private final Mean rounds = new Mean();
    private long trials;
    private long wrong;
    private long failed;
    private long unfinished;
    private String firstFault = "";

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

    public TrialStatistics(LabCase labCase, Run first) {
        this.labCase = labCase;
        this.first = first;
        diameter = labCase.network().graph().diameter();
        add(first);
    }

    public static long trialSeed(long seed, long trial) {
        return SplitMix.trialKey(seed, trial);
    }

    /** Trials run side by side but are added in order, so the sums do not depend on the number of cores. */
    public static TrialStatistics sample(LabCase labCase, long seed, long trials, DoubleConsumer progress) {
        TrialStatistics statistics =
                new TrialStatistics(labCase, labCase.algorithm().run(labCase.setup(), trialSeed(seed, 0), null));
        int batch = Math.max(
                1,
                Math.min(
                        4096,
                        MAX_PARALLEL_LINKS / (1 + labCase.network().graph().edges())));
        for (long from = 1; from < trials; from += batch) {
            progress.accept((double) from / (double) trials);
            LongStream.range(from, Math.min(trials, from + batch))
                    .parallel()
                    .mapToObj(trial -> labCase.algorithm().run(labCase.setup(), trialSeed(seed, trial), null))
                    .toList()
                    .forEach(statistics::add);
        }
        return statistics;
    }

    private void add(Run run) {
        trials++;
        if (run.ending() == Run.Ending.WRONG) wrong++;
        if (run.ending() == Run.Ending.UNFINISHED) unfinished++;
        else if (run.ending() == Run.Ending.FAILURE) {
            if (failed++ == 0) firstFault = run.words();
        } else {
            messages.add(run.messages());
            rounds.add(run.rounds());
        }
    }

    public LabCase labCase() {
        return labCase;
    }

    public int diameter() {
        return diameter;
    }

    public Mean messages() {
        return messages;
    }

    public Mean rounds() {
        return rounds;
    }

    public long failed() {
        return failed;
    }

    public long unfinished() {
        return unfinished;
    }

    public String firstFault() {
        return firstFault;
    }

    /** |E| + N log2 N: the order of the messages that an election for every network needs. It has no constant factor. */
    public double messageBound() {
        int size = labCase.network().size();
        return labCase.network().graph().edges() + size * Math.log(size) / Math.log(2);
    }

    /** NaN if draws are fixed, since a formula takes them to be random. */
    public double theory() {
        if (!labCase.setup().draws().isEmpty()) return Double.NaN;
        return labCase.profile()
                .theory()
                .map(theory -> theory.cost().applyAsDouble(labCase.setup()))
                .orElse(Double.NaN);
    }

    /** The share of wrong answers, for a Monte Carlo algorithm. */
    public Interval pWrong() {
        return labCase.profile().monteCarlo() ? Interval.ofShareByWilson(wrong, messages.count) : Interval.UNDEFINED;
    }

    public long trials() {
        return trials;
    }

    public long wrong() {
        return wrong;
    }

    public Run first() {
        return first;
    }
}
