package treeid.diagnostics.log;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The self_id_sequence trace event of Linux since 6.11. One event holds all packets of one node. */
final class TraceEventLines {
    private static final Pattern QUADLET = Pattern.compile(EntryPattern.QUADLET);

    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.of(
                    "self",
                    "(?<=self_id_sequence: (?:card_index=\\d{1,4} )?)generation=(\\d{1,9}) phy_id",
                    match -> new LogEntry.Generation(Integer.parseInt(match.group(1)), LogEntry.Stage.NODE_BY_NODE)),
            new EntryPattern(
                    "self", Pattern.compile("self_id_sequence=\\{([0-9a-fx, ]{8,60})}"), TraceEventLines::packets));

    private TraceEventLines() {}

    private static List<LogEntry> packets(MatchResult match) {
        return QUADLET.matcher(match.group(1))
                .results()
                .<LogEntry>map(found -> LogEntry.Packet.checked(found.group(1)))
                .toList();
    }
}
