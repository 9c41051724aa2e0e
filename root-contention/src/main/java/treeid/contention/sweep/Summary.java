package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Chunk} came to, for each of its points. Its size does not depend on the number of trials, unless rows were asked for. */
public final class Summary {

    final List<PointSums> points;

    Summary(List<PointSums> points) {
        this.points = points;
    }

    /** The form in which a cluster sends a summary back. Rows are left out. */
    public byte[] encode() {

        return Encoded.of(out -> {
            out.writeInt(points.size());
            for (PointSums point : points) {
                byte[] sums = point.encode();
                out.writeInt(sums.length);
                out.write(sums);
            }
        });
    }

    public static Summary decode(byte[] encoded) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded));

        List<PointSums> points = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) points.add(PointSums.decode(in.readNBytes(in.readInt())));
        return new Summary(points);
    }
}
