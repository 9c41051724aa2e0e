package treeid.contention.sweep;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Chunk} came to, for each of its points. Its size does not depend on the number of trials, unless rows were asked for. */
public record Summary(List<PointSums> points) {

    /** The form in which a cluster sends a summary back. Rows are left out. */
    public byte[][] encode() {
        return points.stream().map(PointSums::encode).toArray(byte[][]::new);
    }

    public static Summary decode(byte[][] encoded) throws IOException {
        List<PointSums> points = new ArrayList<>();
        for (byte[] sums : encoded) points.add(PointSums.decode(sums));
        return new Summary(points);
    }
}
