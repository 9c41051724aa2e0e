package treeid.diagnostics.waveform;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import treeid.support.FileNames;
import treeid.support.InputException;

/** The lines of a file that are not blank, without blanks around them. One that is too long is refused. */
final class LineReader {
    private static final int LONGEST_LINE_CHARS = 1 << 20;

    private final String source;
    private final Reader in;
    private final char[] buffer = new char[LONGEST_LINE_CHARS];
    private int start;
    private int end;
    private long linesEnded;
    private long number;
    private boolean afterReturn;
    private boolean unfinished;
    private @Nullable String givenBack;

    LineReader(String source, Reader text) {
        this.source = source;
        in = text;
    }

    @Nullable
    String next() {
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

    private String nextLine() {
        number = linesEnded + 1;
        int length = 0;
        while (true) {
            if (start + length == end && !fill()) {
                unfinished = true;
                break;
            }
            char next = buffer[start + length];
            if (next == '\n' || next == '\r') break;
            if (next == 0) throw fault("this is not text; export the capture as VCD or CSV");
            length++;
        }
        String line = new String(buffer, start, length);
        if (!unfinished) {
            boolean isReturn = buffer[start + length] == '\r';
            if (isReturn || length > 0 || !afterReturn) linesEnded++;
            afterReturn = isReturn;
            start += length + 1;
        }
        // A tab at the start of a row stands for an empty cell.
        return line.startsWith("\t") ? line.stripTrailing() : line.strip();
    }

    private boolean fill() {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == buffer.length) throw fault("the line is longer than 1 MB");
        int count;
        try {
            count = in.read(buffer, end, buffer.length - end);
        } catch (IOException e) {
            throw FileNames.unreadable(source, e);
        }
        end += Math.max(0, count);
        return count > 0;
    }
}
