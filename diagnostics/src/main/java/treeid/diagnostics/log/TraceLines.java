package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.anywhere;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The trace events of Linux since 6.11 that hold self-IDs, and their neighbours. */
final class TraceLines {
    private static final String CARD = ": (?:card_index=\\d{1,4} )?)";
    private static final String WORDS = "\\{([0-9a-fx, ]{0,8000})}";
    private static final String HANDLED = "(?<=bus_reset_handle" + CARD
            + "generation=(\\d{1,9}) node_id=0x([0-9a-f]{4}) bm_abdicate=\\w+ self_ids=" + WORDS;
    private static final String RECEIVED =
            "(?<=self_id_complete" + CARD + "is_error=(\\w+) generation_at_bus_reset=(\\d{1,9})"
                    + " generation_at_completion=(\\d{1,9}) timestamp=\\w+ packet_data=" + WORDS;
    private static final String NO_ACK =
            "(?<=request_outbound_complete: transaction=0x[0-9a-f]{1,16} (?:card_index=\\d{1,4} )?)"
                    + "generation=\\d+ scode=\\d status=20\\b";
    private static final Pattern WORD = Pattern.compile("0x([0-9a-f]{1,8})\\b");
    private static final Pattern QUADLET = Pattern.compile(EntryPattern.QUADLET);

    /** The first quadlet of a cycle start. */
    private static final int CYCLE_START = 0xffff008f;

    /** The end of a self_id_sequence event, which holds all packets of one node. */
    static final EntryPattern NODE_PACKETS = anywhere("self", "self_id_sequence=\\{([0-9a-fx, ]{8,60})}")
            .meansSeveral(match -> QUADLET.matcher(match.group(1))
                    .results()
                    .map(SelfIdLines::packet)
                    .toList());

    static final List<EntryPattern> PHRASES = List.of(
            anywhere("self", "(?<=self_id_sequence" + CARD + "generation=(\\d{1,9}) phy_id")
                    .means(match ->
                            new LogEntry.Generation(Integer.parseInt(match.group(1)), LogEntry.Stage.NODE_BY_NODE)),
            NODE_PACKETS,
            anywhere("bus_reset_", HANDLED).meansSeveral(TraceLines::handled),
            anywhere("self", RECEIVED).meansSeveral(TraceLines::received),
            anywhere("bus_reset_", "(?<=bus_reset_initiate" + CARD + "generation=\\d+ short_reset")
                    .means(DriverMessage.ROUTINE.countingResets()),
            anywhere("outbound_complete", NO_ACK).means(Symptom.ERROR, "a request was not acknowledged"));

    private TraceLines() {}

    private static List<LogEntry> handled(MatchResult match) {
        List<LogEntry> entries = new ArrayList<>();
        entries.add(new LogEntry.Generation(Integer.parseInt(match.group(1)), LogEntry.Stage.HANDLED));
        entries.add(new LogEntry.Boundary(0, LinuxMessages.phyId(match.group(2)), false));
        for (int word : words(match.group(3))) entries.add(LogEntry.Packet.checked(word));
        return entries;
    }

    /** The card's buffer, in which each packet is followed by its inverse. */
    private static List<LogEntry> received(MatchResult match) {
        List<Integer> words = words(match.group(4));
        if (match.group(1).equals("true") || words.size() < 2)
            return List.of(Symptom.BAD_SELF_IDS
                    .saying("the card flagged an error, or received no self-ID at all")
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
        Stream<MatchResult> words = WORD.matcher(list).results();
        return words.map(found -> Integer.parseUnsignedInt(found.group(1), 16)).toList();
    }
}
