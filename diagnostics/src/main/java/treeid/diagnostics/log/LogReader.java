package treeid.diagnostics.log;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads the resets of a log one by one, in bounded memory. */
public final class LogReader {
    /** The kinds of log that are understood, each with a sample. */
    public static final List<String> FORMATS = List.of(
            "dmesg, syslog or the journal of Linux or FreeBSD (firewire_core: created device fw1)",
            "firewire_ohci (selfID 0: 807f8c52, phy 0)",
            "the trace events bus_reset_handle, self_id_complete and self_id_sequence",
            "ohci1394 and pcilynx (SelfID packet 0x807f8c52)",
            "Apple FireBug (Self-ID 807f8c52)",
            "the reports of ASFireWire and gscanbus",
            "bare hex quadlets (807f8c52 7f8073ad)");

    /** Where the characters of a log come from. */
    public interface Source {
        /** Returns how many came: 0 if a live source has been quiet for a while, -1 at the end. */
        int read(char[] buffer) throws IOException;
    }

    private final Source source;
    private final char[] buffer = new char[1 << 16];
    private final Cards cards = new Cards();
    private final SetCollector collector = new SetCollector(cards);
    private final EntryFinder finder = new EntryFinder(collector);
    private final LineSplitter splitter = new LineSplitter(finder::accept);
    private boolean ended;

    public LogReader(Source source) {
        this.source = source;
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
                collector.end(finder.end());
            }
            reset = collector.poll();
        }
        return reset;
    }

    /** Whether any line so far was of a known kind. */
    public boolean recognised() {
        return collector.recognised();
    }

    /** The drivers' errors so far, each text once and in lower case. */
    public List<LoggedLine> errors() {
        return collector.errors.lines();
    }

    /** The drivers' other messages so far that tell something of the bus, each text once. */
    public List<LoggedLine> messages() {
        return collector.messages.lines();
    }

    /** The lines so far that are about FireWire but of no known kind, each text once. */
    public List<LoggedLine> unknownLines() {
        return collector.unknown.lines();
    }

    /** The verdict on the log up to the last reset that was returned, or on all of it once there is no next. */
    public Verdict verdict() {
        return cards.verdict();
    }

    /** What was left out; known at the end of the log. */
    public List<String> warnings() {
        return collector.warnings();
    }
}
