package treeid.contention.sweep;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Chunk} came to, for each of its points. Its size does not depend on the number of trials, unless rows were asked for. */
public record Summary(List<PointSums> points) {

    /** The form in which a cluster sends a summary back. Rows are left out. */
    public byte[] encode() {

        List<byte[]> encoded = points.stream().map(PointSums::encode).toList();
        int length =
                encoded.stream().mapToInt(sums -> Integer.BYTES + sums.length).sum();
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + length).putInt(encoded.size());
        for (byte[] sums : encoded) bytes.putInt(sums.length).put(sums);
        return bytes.array();
    }

    public static Summary decode(byte[] encoded) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(encoded));

        List<PointSums> points = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) points.add(PointSums.decode(in.readNBytes(in.readInt())));
        return new Summary(points);
    }
}
