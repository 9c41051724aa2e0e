package treeid.diagnostics.log;

import java.util.List;

/** The lines with which a system, or its journal, marks a start. */
final class BootLines {
    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.of("linux version", "(?<=] |kernel: |[;\"])linux version \\d", match -> new LogEntry.Boot()),
            EntryPattern.of("-- boot", "-- boot [0-9a-f]{32} --", match -> new LogEntry.Boot()),
            EntryPattern.of("-- reboot", "-- reboot --", match -> new LogEntry.Boot()),
            EntryPattern.of("<<boot>>", "---<<boot>>---", match -> new LogEntry.Boot()));

    private BootLines() {}
}
