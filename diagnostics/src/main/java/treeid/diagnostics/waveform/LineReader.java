package treeid.diagnostics.waveform;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import treeid.support.FileNames;
import treeid.support.InputException;

/** The lines of a file that are not blank, without blanks around them. One that is too long is refused. */
final class LineReader {
    private static final int LONGEST_LINE_CHARS = 1 << 20;

    private final String source;
    private final BufferedReader in;
    private long number;
    private int charsFetched;
    private boolean unfinished;

    LineReader(String source, Reader text) {
        this.source = source;
        // BufferedReader has no limit of its own, so the text ends within a line that is too long.
        in = new BufferedReader(new FilterReader(text) {
            @Override
            public int read(char[] chars, int offset, int length) throws IOException {
                int count = charsFetched > LONGEST_LINE_CHARS ? -1 : text.read(chars, offset, length);
                charsFetched += count;
                unfinished = count < 0;
                return count;
            }
        });
    }

    @Nullable
    String next() {
        try {
            while (!unfinished) {
                number++;
                charsFetched = 0;
                String line = Objects.requireNonNullElse(in.readLine(), "");
                if (line.indexOf(0) >= 0) throw fault("this is not text; export the capture as VCD or CSV");
                if (line.length() >= LONGEST_LINE_CHARS) throw fault("the line is longer than 1 MB");
                // A tab at the start of a row stands for an empty cell.
                if (!line.isBlank()) return line.startsWith("\t") ? line.stripTrailing() : line.strip();
            }
            return null;
        } catch (IOException e) {
            throw FileNames.unreadable(source, e);
        }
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
}
