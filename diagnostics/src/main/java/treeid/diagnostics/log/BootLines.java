package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.anywhere;

import java.util.List;

/** The lines with which a system, or its journal, marks a start. */
final class BootLines {
    static final List<EntryPattern> PHRASES = List.of(
            anywhere("linux version", "(?<=] |kernel: |[;\"])linux version \\d").means(new LogEntry.Boot()),
            anywhere("-- boot", "-- boot [0-9a-f]{32} --").means(new LogEntry.Boot()),
            anywhere("-- reboot", "-- reboot --").means(new LogEntry.Boot()),
            anywhere("<<boot>>", "---<<boot>>---").means(new LogEntry.Boot()));

    private BootLines() {}
}
