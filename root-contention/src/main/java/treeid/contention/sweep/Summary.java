package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.Histogram;
import treeid.phy.Time;
import treeid.tree.internal.ElectionFigures;

/** What a range of trials of one point came to. Its size does not depend on their number, unless rows were asked for. */
public final class Summary {
    static final long NO_TRIAL = Long.MAX_VALUE;
    private static final int ENCODING = 1;

    final Moments election = new Moments();
    final Moments contention = new Moments();
    final Histogram electionNs = new Histogram(3);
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
    long firstUnelected = NO_TRIAL;

    Summary(int nodes) {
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
        electionNs.recordValue((figures.electionFs() + Time.NANOSECOND_FS / 2) / Time.NANOSECOND_FS);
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

    /** The one form in which a summary is stored or sent. Rows are left out. */
    public byte[] encode() {
        return Bytes.of(out -> {
            out.writeByte(ENCODING);
            out.writeInt(roots.length);
            for (long count : new long[] {trials, loops, contended, rounds, late, maxFs, firstUnelected})
                out.writeLong(count);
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
            ByteBuffer histogram = ByteBuffer.allocate(electionNs.getNeededByteBufferCapacity());
            out.write(histogram.array(), 0, electionNs.encodeIntoByteBuffer(histogram));
        });
    }

    public static Summary decode(byte[] encoded) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded));
        int encoding = in.readByte();
        if (encoding != ENCODING) throw new IOException("a summary has encoding " + encoding + ", not " + ENCODING);
        Summary summary = new Summary(in.readInt());
        summary.trials = in.readLong();
        summary.loops = in.readLong();
        summary.contended = in.readLong();
        summary.rounds = in.readLong();
        summary.late = in.readLong();
        summary.maxFs = in.readLong();
        summary.firstUnelected = in.readLong();
        summary.weights = in.readDouble();
        summary.squaredWeights = in.readDouble();
        summary.election.read(in);
        summary.contention.read(in);
        for (int node = in.readInt(); node >= 0; node = in.readInt()) summary.roots[node] = in.readLong();
        summary.electionNs.add(Histogram.decodeFromByteBuffer(ByteBuffer.wrap(in.readAllBytes()), 0));
        return summary;
    }

    /** Takes in the next range. Its rows are not kept. */
    void merge(Summary next) {
        election.merge(next.election);
        contention.merge(next.contention);
        electionNs.add(next.electionNs);
        Arrays.setAll(roots, node -> roots[node] + next.roots[node]);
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
        firstUnelected = Math.min(firstUnelected, next.firstUnelected);
    }
}
