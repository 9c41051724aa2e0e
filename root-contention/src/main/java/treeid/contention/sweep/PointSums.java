package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import treeid.phy.Time;
import treeid.tree.diagnosis.ElectionFigures;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** What a range of trials of one point came to. Its size does not depend on their number, unless rows were asked for. */
final class PointSums {
    static final long NO_TRIAL = Long.MAX_VALUE;

    /** Checkpoints of format 1 have encoding 2, without false alarms and batches, or 1, which also lacks the causes of failure. */
    private static final int ENCODING = 3;

    private static final List<Failure> LATER_CAUSES = List.of(Failure.TWO_ROOTS, Failure.STUCK, Failure.UNSETTLED);

    final Moments election = new Moments();
    final Moments contention = new Moments();
    final TimeHistogram electionNs = new TimeHistogram();
    final long[] roots;
    final List<Trial> rows = new ArrayList<>();
    long trials;
    final Map<Failure, Long> failures = new EnumMap<>(Failure.class);
    long contended;
    long rounds;
    long late;

    /** Of tilted trials: the sum of the late ones' weights, and of their squares. */
    double weights;

    double squaredWeights;
    long maxFs;

    /** Of the trees that were drawn, if each trial has its own. */
    long maxHops;

    long firstUnelected = NO_TRIAL;
    long falseAlarms;
    long firstFalseAlarm = NO_TRIAL;

    /** Of the chance of being late if the point has a deadline, and else of the election time. */
    final Batches costs = new Batches();

    /** False if some of the trials were stored in an older encoding, so that false alarms and batches leave them out. */
    boolean whole = true;

    PointSums(int nodes) {
        roots = new long[nodes];
    }

    /** Takes the parts of a {@link Trial}, since making one for each costs a short trial several percent. */
    void add(long trial, ElectionFigures figures, boolean settled, long deadlineFs) {
        trials++;
        if (figures.rounds() > 0) contended++;
        if (figures.falseAlarm()) {
            falseAlarms++;
            firstFalseAlarm = Math.min(firstFalseAlarm, trial);
        }
        if (deadlineFs == Task.NO_DEADLINE) {
            costs.add(trial, (double) figures.electionFs());
        } else if (misses(figures, settled, deadlineFs)) {
            late++;
            costs.add(trial, 1);
        }
        if (!settled) {
            addFailures(Objects.requireNonNullElse(figures.failure(), Failure.UNSETTLED), 1);
            firstUnelected = Math.min(firstUnelected, trial);
            return;
        }
        election.add(figures.electionFs());
        electionNs.add((figures.electionFs() + Time.NANOSECOND_FS / 2) / Time.NANOSECOND_FS);
        maxFs = Math.max(maxFs, figures.electionFs());
        roots[figures.rootIndex()]++;
        rounds += figures.rounds();
        if (figures.rounds() > 0) contention.add(figures.contentionFs());
    }

    static boolean misses(ElectionFigures figures, boolean settled, long deadlineFs) {
        return !settled || figures.electionFs() > deadlineFs;
    }

    private void addFailures(Failure cause, long count) {
        if (count > 0) failures.merge(cause, count, Long::sum);
    }

    long count(Failure cause) {
        return failures.getOrDefault(cause, 0L);
    }

    void addTilted(long trial, double weightIfLate) {
        trials++;
        costs.add(trial, weightIfLate);
        weights += weightIfLate;
        squaredWeights += weightIfLate * weightIfLate;
    }

    List<Float> batchErrors() {
        return whole ? costs.errors(trials) : List.of();
    }

    /** False for failed trials in the first encoding. */
    boolean knowsCauses() {
        return election.count()
                        + failures.values().stream().mapToLong(Long::longValue).sum()
                == trials;
    }

    /** The one form in which sums are stored or sent. Rows are left out. */
    byte[] encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(ENCODING);
            out.writeInt(roots.length);
            for (long count : new long[] {trials, count(Failure.LOOPS), contended, rounds, late, maxFs, firstUnelected})
                out.writeLong(count);
            for (Failure cause : LATER_CAUSES) out.writeLong(count(cause));
            for (long count : new long[] {maxHops, falseAlarms, firstFalseAlarm}) out.writeLong(count);
            out.writeBoolean(whole);
            costs.write(out);
            out.writeDouble(weights);
            out.writeDouble(squaredWeights);
            election.write(out);
            contention.write(out);
            for (int node = 0; node < roots.length; node++) {
                if (roots[node] == 0) continue;
                out.writeInt(node);
                out.writeLong(roots[node]);
            }
            out.writeInt(-1);
            out.write(electionNs.encode());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static PointSums decode(byte[] encoded) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded));
        int encoding = in.readByte();
        if (encoding < 1 || encoding > ENCODING)
            throw new IOException("a summary has encoding " + encoding + ", not " + ENCODING);
        PointSums sums = new PointSums(in.readInt());
        sums.trials = in.readLong();
        sums.addFailures(Failure.LOOPS, in.readLong());
        sums.contended = in.readLong();
        sums.rounds = in.readLong();
        sums.late = in.readLong();
        sums.maxFs = in.readLong();
        sums.firstUnelected = in.readLong();
        if (encoding >= 2) {
            for (Failure cause : LATER_CAUSES) sums.addFailures(cause, in.readLong());
            sums.maxHops = in.readLong();
        }
        sums.whole = false;
        if (encoding >= 3) {
            sums.falseAlarms = in.readLong();
            sums.firstFalseAlarm = in.readLong();
            sums.whole = in.readBoolean();
            sums.costs.read(in);
        }
        sums.weights = in.readDouble();
        sums.squaredWeights = in.readDouble();
        sums.election.read(in);
        sums.contention.read(in);
        for (int node = in.readInt(); node >= 0; node = in.readInt()) sums.roots[node] = in.readLong();
        sums.electionNs.read(in.readAllBytes());
        return sums;
    }

    /** Takes in the next range. Its rows are not kept. */
    void merge(PointSums next) {
        election.merge(next.election);
        contention.merge(next.contention);
        electionNs.merge(next.electionNs);
        for (int node = 0; node < roots.length; node++) roots[node] += next.roots[node];
        trials += next.trials;
        next.failures.forEach(this::addFailures);
        contended += next.contended;
        rounds += next.rounds;
        late += next.late;
        falseAlarms += next.falseAlarms;
        firstFalseAlarm = Math.min(firstFalseAlarm, next.firstFalseAlarm);
        costs.merge(next.costs);
        whole &= next.whole;
        weights += next.weights;
        squaredWeights += next.squaredWeights;
        maxFs = Math.max(maxFs, next.maxFs);
        maxHops = Math.max(maxHops, next.maxHops);
        firstUnelected = Math.min(firstUnelected, next.firstUnelected);
    }
}
