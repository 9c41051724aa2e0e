package treeid.tree.log;

import java.util.function.ObjIntConsumer;

/** Cuts bytes into lines. A line too long to be an entry is passed on in pieces, so memory stays bounded. */
final class LineSplitter {
    static final int LONGEST_BYTES = 1 << 14;

    /** From here on a line is cut at its next space. */
    private static final int LONG_BYTES = LONGEST_BYTES - 256;

    private final byte[] line = new byte[LONGEST_BYTES];
    private final ObjIntConsumer<byte[]> sink;
    private int length;
    private long number = 1;
    private boolean afterReturn;

    /** The sink gets a buffer that is used again, and the length of the line in it. */
    LineSplitter(ObjIntConsumer<byte[]> sink) {
        this.sink = sink;
    }

    /** The number of the line that is being passed on. */
    long number() {
        return number;
    }

    void accept(byte[] bytes, int count) {
        for (int at = 0; at < count; at++) {
            int start = at;
            int limit = Math.min(count - 1, at + LONG_BYTES - length);
            while (at < limit && (bytes[at] & 0xff) > '\r') at++;
            System.arraycopy(bytes, start, line, length, at - start);
            length += at - start;
            afterReturn &= at == start;
            accept(bytes[at]);
        }
    }

    private void accept(byte next) {
        if (next != '\n' && next != '\r') {
            line[length++] = next;
            if (length == LONGEST_BYTES || (length > LONG_BYTES && next == ' ')) flush();
        } else if (next == '\r' || !afterReturn) {
            flush();
            number++;
        }
        afterReturn = next == '\r';
    }

    void flush() {
        if (length > 0) sink.accept(line, length);
        length = 0;
    }
}
