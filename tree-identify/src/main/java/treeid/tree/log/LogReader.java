package treeid.tree.log;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads the resets of a log one by one, in bounded memory. */
public final class LogReader {
    /** The kinds of log that are understood, each with a sample. */
    public static final List<String> FORMATS = List.of(
            "firewire_ohci (selfID 0: 807f8c52, phy 0)",
            "the self_id_sequence trace event",
            "ohci1394 and pcilynx (SelfID packet 0x807f8c52)",
            "Apple FireBug (Self-ID 807f8c52)",
            "bare hex quadlets (807f8c52 7f8073ad)");

    /** Where the bytes of a log come from. */
    public interface Source {
        /** Returns how many bytes came: 0 if a live source has been quiet for a while, -1 at the end. */
        int read(byte[] buffer) throws IOException;
    }

    private final Source source;
    private final byte[] buffer = new byte[1 << 16];
    private final SetCollector collector = new SetCollector();
    private final EntryFinder finder = new EntryFinder(collector);
    private final LineSplitter splitter = new LineSplitter(this::line);
    private boolean ended;

    public LogReader(Source source) {
        this.source = source;
    }

    private void line(String text) {
        finder.accept(text, splitter.number());
    }

    /** The next reset, or none at the end of the log. */
    public Optional<Reset> next() throws IOException {
        Optional<Reset> reset = collector.poll();
        while (reset.isEmpty() && !ended) {
            int count = source.read(buffer);
            if (count > 0) {
                splitter.accept(buffer, count);
            } else if (count == 0) {
                finder.flush();
                collector.pause();
            } else {
                ended = true;
                splitter.flush();
                finder.flush();
                collector.end();
            }
            reset = collector.poll();
        }
        return reset;
    }

    /** Whether any line so far was of a known kind. */
    public boolean recognised() {
        return collector.recognised();
    }

    /** The drivers' errors so far, each text once. */
    public List<DriverError> errors() {
        return collector.errors();
    }

    /** What was left out; known at the end of the log. */
    public List<String> warnings() {
        return collector.warnings();
    }
}
