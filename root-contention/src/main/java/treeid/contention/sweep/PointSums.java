package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import treeid.phy.Time;
import treeid.tree.internal.ElectionFigures;

/** What a range of trials of one point came to. Its size does not depend on their number, unless rows were asked for. */
final class PointSums {
    static final long NO_TRIAL = Long.MAX_VALUE;
    private static final int ENCODING = 2;

    /** The first release's, which has no causes of failure. */
    private static final int FIRST_ENCODING = 1;

    final Moments election = new Moments();
    final Moments contention = new Moments();
    final TimeHistogram electionNs = new TimeHistogram();
    final long[] roots;
    final List<Trial> rows = new ArrayList<>();
    long trials;
    long loops;
    long twoRoots;
    long stuck;
    long unsettled;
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

    PointSums(int nodes) {
        roots = new long[nodes];
    }

    void add(long trial, ElectionFigures figures) {
        trials++;
        if (figures.rounds() > 0) contended++;
        if (!figures.elected()) {
            if (figures.loop()) loops++;
            else if (figures.failure() == ElectionFigures.Failure.TWO_ROOTS) twoRoots++;
            else if (figures.failure() == ElectionFigures.Failure.STUCK) stuck++;
            else unsettled++;
            firstUnelected = Math.min(firstUnelected, trial);
            return;
        }
        election.add(figures.electionFs());
        electionNs.add((figures.electionFs() + Time.NANOSECOND_FS / 2) / Time.NANOSECOND_FS);
        maxFs = Math.max(maxFs, figures.electionFs());
        roots[figures.root()]++;
        rounds += figures.rounds();
        if (figures.rounds() > 0) contention.add(figures.contentionFs());
    }

    void addTilted(double weightIfLate) {
        trials++;
        weights += weightIfLate;
        squaredWeights += weightIfLate * weightIfLate;
    }

    /** False for failed trials from the first release's checkpoints. */
    boolean knowsCauses() {
        return election.count() + loops + twoRoots + stuck + unsettled == trials;
    }

    /** The one form in which sums are stored or sent. Rows are left out. */
    byte[] encode() {
        return Bytes.of(out -> {
            out.writeByte(ENCODING);
            out.writeInt(roots.length);
            for (long count : new long[] {
                trials, loops, contended, rounds, late, maxFs, firstUnelected, twoRoots, stuck, unsettled, maxHops
            }) out.writeLong(count);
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
        });
    }

    static PointSums decode(byte[] encoded) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded));
        int encoding = in.readByte();
        if (encoding != ENCODING && encoding != FIRST_ENCODING)
            throw new IOException("a summary has encoding " + encoding + ", not " + ENCODING);
        PointSums sums = new PointSums(in.readInt());
        sums.trials = in.readLong();
        sums.loops = in.readLong();
        sums.contended = in.readLong();
        sums.rounds = in.readLong();
        sums.late = in.readLong();
        sums.maxFs = in.readLong();
        sums.firstUnelected = in.readLong();
        if (encoding == ENCODING) {
            sums.twoRoots = in.readLong();
            sums.stuck = in.readLong();
            sums.unsettled = in.readLong();
            sums.maxHops = in.readLong();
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
        loops += next.loops;
        twoRoots += next.twoRoots;
        stuck += next.stuck;
        unsettled += next.unsettled;
        contended += next.contended;
        rounds += next.rounds;
        late += next.late;
        weights += next.weights;
        squaredWeights += next.squaredWeights;
        maxFs = Math.max(maxFs, next.maxFs);
        maxHops = Math.max(maxHops, next.maxHops);
        firstUnelected = Math.min(firstUnelected, next.firstUnelected);
    }
}
