package treeid.tree.log;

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

    /** Where the bytes of a log come from. */
    public interface Source {
        /** Returns how many bytes came: 0 if a live source has been quiet for a while, -1 at the end. */
        int read(byte[] buffer) throws IOException;
    }

    private final Source source;
    private final byte[] buffer = new byte[1 << 16];
    private final Cards cards = new Cards();
    private final SetCollector collector = new SetCollector(cards);
    private final EntryFinder finder = new EntryFinder(collector);
    private final LineSplitter splitter = new LineSplitter(this::line);
    private boolean ended;

    public LogReader(Source source) {
        this.source = source;
    }

    private void line(byte[] bytes, int length) {
        finder.accept(bytes, length, splitter.number());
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

    /** The drivers' errors so far, each text once. */
    public List<DriverError> errors() {
        return collector.errors.lines().stream()
                .map(line -> new DriverError(line.text(), line.line(), line.count(), line.explanation()))
                .toList();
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

    /**
     * Whether the log has bare quadlets, the self-IDs or self-ID errors that a Linux driver or FireBug prints, or self_id_sequence
     * events. For such a log {@code decode} succeeds if the last set is usable, and for any other if the bus is healthy.
     */
    public boolean judgedByLastSet() {
        return finder.judgedByLastSet();
    }

    /** What was left out; known at the end of the log. */
    public List<String> warnings() {
        return collector.warnings();
    }
}
