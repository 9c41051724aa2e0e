package treeid.diagnostics.log;

import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The list of quadlets in the report of ASFireWire, a driver for macOS. It may hold a header and inverses. */
final class AsfwReport {
    private static final Pattern HEADING = Pattern.compile("raw self-id quadlets \\((\\d{1,3})\\)");
    private static final Pattern ROW = Pattern.compile("\\[\\d{1,3}]: " + EntryPattern.QUADLET);

    private final BiConsumer<LogEntry, Long> sink;
    private final BareLines quadlets;
    private int rowsDue;

    AsfwReport(BiConsumer<LogEntry, Long> sink) {
        this.sink = sink;
        quadlets = new BareLines(sink);
    }

    /** Returns whether the line belongs to the list. */
    boolean offer(String text, long line) {
        Matcher row = ROW.matcher(text);
        if (rowsDue > 0 && row.matches()) {
            quadlets.offer(row.group(1), line);
            if (--rowsDue == 0) {
                quadlets.flush();
                sink.accept(LogEntry.Boundary.PLAIN, line);
            }
            return true;
        }
        flush();
        Matcher heading = HEADING.matcher(text);
        if (!heading.lookingAt()) return false;
        rowsDue = Integer.parseInt(heading.group(1));
        sink.accept(LogEntry.Boundary.PLAIN, line);
        return true;
    }

    void flush() {
        quadlets.flush();
        rowsDue = 0;
    }
}
