package treeid.serial;

import java.io.IOException;

/** A serial connection: a two-way stream of bytes, which may lose or damage them. One thread may read while another writes. */
public interface Line extends AutoCloseable {
    /** For messages, such as the port's path. */
    String name();

    /**
     * Waits a short while, about 100 ms, for bytes.
     *
     * @return how many came, perhaps 0
     * @throws IOException if the line is gone or closed
     */
    int read(byte[] buffer) throws IOException;

    void write(byte[] bytes) throws IOException;

    @Override
    void close();
}
