package treeid.tree.log;

import java.util.List;

/** Apple's FireBug analyser. Its topology drawing repeats the quadlets, and matches nothing here. */
final class FireBugLines {
    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.of("reset", "(?<=:\\d{4} )bus reset", match -> new LogEntry.Start(0)),
            EntryPattern.of(
                    "self", "self-id:? " + EntryPattern.QUADLET, match -> LogEntry.Packet.checked(match.group(1))));

    private FireBugLines() {}
}
