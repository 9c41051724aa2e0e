package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The trace events of Linux that hold a whole set, bus_reset_handle and self_id_complete, and their neighbours. */
final class TraceSetLines {
    private static final String CARD = ": (?:card_index=\\d{1,4} )?)";
    private static final String WORDS = "\\{([0-9a-fx, ]{0,8000})}";
    private static final Pattern WORD = Pattern.compile("0x([0-9a-f]{1,8})\\b");

    /** The first quadlet of a cycle start. */
    private static final int CYCLE_START = 0xffff008f;

    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.several(
                    "bus_reset_",
                    "(?<=bus_reset_handle" + CARD
                            + "generation=(\\d{1,9}) node_id=0x([0-9a-f]{4}) bm_abdicate=\\w+ self_ids=" + WORDS,
                    TraceSetLines::handled),
            EntryPattern.several(
                    "self",
                    "(?<=self_id_complete" + CARD + "is_error=(\\w+) generation_at_bus_reset=(\\d{1,9})"
                            + " generation_at_completion=(\\d{1,9}) timestamp=\\w+ packet_data=" + WORDS,
                    TraceSetLines::received),
            EntryPattern.of(
                    "bus_reset_",
                    "(?<=bus_reset_initiate" + CARD + "generation=\\d+ short_reset",
                    match -> DriverMessage.ROUTINE.countingResets()),
            EntryPattern.of(
                    "outbound_complete",
                    "(?<=request_outbound_complete: transaction=0x[0-9a-f]{1,16} (?:card_index=\\d{1,4} )?)"
                            + "generation=\\d+ scode=\\d status=20\\b",
                    match -> DriverMessage.of(Symptom.ERROR, "a request was not acknowledged")));

    private TraceSetLines() {}

    private static List<LogEntry> handled(MatchResult match) {
        List<LogEntry> entries = new ArrayList<>();
        entries.add(new LogEntry.Generation(Integer.parseInt(match.group(1)), LogEntry.Stage.HANDLED));
        entries.add(new LogEntry.Host(LinuxMessages.phyId(match.group(2))));
        for (int word : words(match.group(3))) entries.add(new LogEntry.Packet(word, ~word));
        return entries;
    }

    /** The card's buffer, in which each packet is followed by its inverse. */
    private static List<LogEntry> received(MatchResult match) {
        List<Integer> words = words(match.group(4));
        if (match.group(1).equals("true") || words.size() < 2)
            return List.of(
                    DriverMessage.of(Symptom.BAD_SELF_IDS, "the card flagged an error, or received no self-ID at all")
                            .countingResets());
        if (!match.group(2).equals(match.group(3))) return List.of(ErrorLines.OVERLAP);
        List<LogEntry> entries = new ArrayList<>();
        entries.add(new LogEntry.Generation(Integer.parseInt(match.group(2)), LogEntry.Stage.RECEIVED));
        for (int at = 0; at + 1 < words.size(); at += 2) {
            if (words.get(at) == CYCLE_START) {
                entries.add(0, ErrorLines.SPURIOUS);
                break;
            }
            entries.add(new LogEntry.Packet(words.get(at), words.get(at + 1)));
        }
        return entries;
    }

    private static List<Integer> words(String list) {
        return WORD.matcher(list)
                .results()
                .map(found -> Integer.parseUnsignedInt(found.group(1), 16))
                .toList();
    }
}
