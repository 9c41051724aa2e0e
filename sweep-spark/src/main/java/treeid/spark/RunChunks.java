package treeid.spark;

import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.api.java.function.FlatMapFunction;
import treeid.contention.sweep.ChunkCodec;

/** An executor's whole job: encoded chunks in, an encoded summary for each out. */
final class RunChunks implements FlatMapFunction<Serializable, byte[][]> {
    private static final long serialVersionUID = 1;

    @Override
    public Iterator<byte[][]> call(Serializable parcel) {
        return ChunkCodec.decode(parcel).stream()
                .map(chunk -> chunk.run().encode())
                .iterator();
    }
}
