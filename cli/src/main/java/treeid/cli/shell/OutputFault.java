package treeid.cli.shell;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import treeid.support.FileNames;

/** An output could not be written. Its cause is worded for the user. */
public final class OutputFault extends UncheckedIOException {
    static final String STANDARD_OUTPUT = "standard output";
    private final boolean readerLeft;

    public OutputFault(String name, IOException cause) {
        super(new IOException("cannot write " + name + ": " + FileNames.reason(cause), cause));
        readerLeft = name.equals(STANDARD_OUTPUT) && isBrokenPipe(cause);
    }

    /** Whether the program reading standard output has closed it, as {@code head} does. That needs no message. */
    public boolean readerLeft() {
        return readerLeft;
    }

    /** Java tells a broken pipe only by the system's message, which is in the user's language. To learn that message, this writes to a pipe of its own whose reader is closed. */
    private static boolean isBrokenPipe(IOException fault) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException brokenPipe) {
            return Objects.equals(brokenPipe.getMessage(), fault.getMessage());
        }
    }
}
