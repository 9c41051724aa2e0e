package treeid.diagnostics.log;

import java.io.IOException;
import java.util.function.ObjLongConsumer;

/** Cuts text into lines. A line too long to be an entry is passed on in pieces, so memory stays bounded. */
final class LineSplitter {
    static final int LONGEST_CHARS = 1 << 14;

    /** From here on a line is cut at its next space. */
    private static final int LONG_CHARS = LONGEST_CHARS - 256;

    /** A crash or a rotation leaves runs of NUL in a real log, but a device such as /dev/zero gives them without end. */
    private static final int MOST_BINARY_MEGABYTES = 32;

    private final char[] line = new char[LONGEST_CHARS];
    private final ObjLongConsumer<String> sink;
    private int length;
    private long number = 1;
    private long binaryChars;
    private boolean afterReturn;

    /** The sink gets each line with its number. */
    LineSplitter(ObjLongConsumer<String> sink) {
        this.sink = sink;
    }

    void accept(char[] chars, int count) throws IOException {
        for (int at = 0; at < count; at++) accept(chars[at]);
        if (binaryChars > MOST_BINARY_MEGABYTES << 20)
            throw new IOException("over " + MOST_BINARY_MEGABYTES + " MB of it is binary data, and not text");
    }

    private void accept(char next) {
        if (next == 0 || next == '\uFFFD') binaryChars++;
        if (next != '\n' && next != '\r') {
            line[length++] = next;
            if (length == LONGEST_CHARS || (length > LONG_CHARS && next == ' ')) flush();
        } else if (next == '\r' || !afterReturn) {
            flush();
            number++;
        }
        afterReturn = next == '\r';
    }

    void flush() {
        if (length > 0) sink.accept(new String(line, 0, length), number);
        length = 0;
    }
}
