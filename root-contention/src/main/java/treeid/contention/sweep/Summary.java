package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Chunk} came to, for each of its points. Its size does not depend on the number of trials, unless rows were asked for. */
public final class Summary {
    /** Marks the sums of several points. Those of a single one stand alone, and start with a lower number. */
    private static final int SEVERAL = 100;

    final List<PointSums> points;

    Summary(List<PointSums> points) {
        this.points = points;
    }

    /** The one form in which a summary is stored or sent. Rows are left out. */
    public byte[] encode() {
        if (points.size() == 1) return points.get(0).encode();
        return Bytes.of(out -> {
            out.writeByte(SEVERAL);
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
        if (in.readByte() != SEVERAL) return new Summary(List.of(PointSums.decode(encoded)));
        List<PointSums> points = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) points.add(PointSums.decode(in.readNBytes(in.readInt())));
        return new Summary(points);
    }
}
