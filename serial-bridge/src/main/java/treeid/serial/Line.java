package treeid.serial;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import treeid.serial.protocol.PortName;

/** A two-way stream of bytes, which may lose or damage them. One thread may read while another writes. */
public interface Line extends AutoCloseable {
    /**
     * Opens a serial port's path, {@code tcp:HOST:PORT}, {@code exec:COMMAND} or {@code pty}. A command is run by the
     * system's shell, and ends with the line or with this process.
     *
     * @param baud counts for a serial port only
     * @param notes takes lines of text for the user, on any thread: a command's standard error, a pseudo-terminal's path
     * @throws treeid.support.InputException if the port is misspelt
     * @throws java.io.UncheckedIOException if it cannot be had
     */
    static Line open(String port, int baud, Consumer<String> notes) {
        PortName name = PortName.parse(port);
        if (name instanceof PortName.Exec exec) return ProcessLine.start(port, exec.command(), notes);
        if (name instanceof PortName.Tcp tcp) return StreamLine.connect(port, tcp);
        if (name instanceof PortName.Pty) return PtyLine.open(notes);
        return SerialLine.open(port, baud);
    }

    /** A line over two streams, which it then owns. */
    static Line of(String name, InputStream in, OutputStream out) {
        return new StreamLine(name, in, out);
    }

    /** For messages, such as the port's path. */
    String name();

    /**
     * Waits for bytes. A serial port gives up after about 100 ms; other lines may wait until they are closed.
     *
     * @return how many came, perhaps 0
     * @throws IOException if the line is gone or closed
     */
    int read(byte[] buffer) throws IOException;

    void write(byte[] bytes) throws IOException;

    @Override
    void close();
}
