package treeid.serial.internal.waveform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;

/** The lines of a file that are not blank, without blanks around them. One that is too long is refused. */
final class LineReader {
    private static final int LONGEST_LINE_BYTES = 1 << 20;

    private final String source;
    private final InputStream in;
    private final byte[] buffer = new byte[LONGEST_LINE_BYTES];
    private int start;
    private int end;
    private long linesEnded;
    private long number;
    private boolean afterReturn;
    private boolean unfinished;
    private @Nullable String givenBack;

    LineReader(String source, InputStream utf8) {
        this.source = source;
        in = utf8;
    }

    @Nullable
    String next() throws IOException {
        String line = givenBack;
        givenBack = null;
        while (line == null || line.isEmpty()) {
            if (unfinished) return null;
            line = nextLine();
        }
        return line;
    }

    void giveBack(String line) {
        givenBack = line;
    }

    /** Whether the file ended within the last line, as one does whose writer was stopped. */
    boolean unfinished() {
        return unfinished;
    }

    long number() {
        return number;
    }

    InputException fault(String text) {
        return fault(number, text);
    }

    InputException fault(long line, String text) {
        return new InputException(source + ":" + line + ": " + text);
    }

    private String nextLine() throws IOException {
        number = linesEnded + 1;
        int length = 0;
        while (true) {
            if (start + length == end && !fill()) {
                unfinished = true;
                break;
            }
            byte next = buffer[start + length];
            if (next == '\n' || next == '\r') break;
            if (next == 0) throw fault("this is not text; export the capture as VCD or CSV");
            length++;
        }
        String line = new String(buffer, start, length, UTF_8);
        if (!unfinished) {
            boolean isReturn = buffer[start + length] == '\r';
            if (isReturn || length > 0 || !afterReturn) linesEnded++;
            afterReturn = isReturn;
            start += length + 1;
        }
        // A tab at the start of a row stands for an empty cell.
        return line.startsWith("\t") ? line.stripTrailing() : line.strip();
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == buffer.length) throw fault("the line is longer than 1 MB");
        int count = in.read(buffer, end, buffer.length - end);
        end += Math.max(0, count);
        return count > 0;
    }
}
