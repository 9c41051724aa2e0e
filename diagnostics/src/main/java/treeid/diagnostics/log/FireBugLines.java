package treeid.diagnostics.log;

import java.util.List;

/** Apple's FireBug analyser. Its topology drawing repeats the quadlets, and matches nothing here. */
final class FireBugLines {
    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.several(
                    "reset",
                    "(?<=:\\d{4} )bus reset",
                    match -> List.of(new LogEntry.Start(0), DriverMessage.RESET_BEGUN)),
            EntryPattern.of("self", "replay of most recent self ids", match -> new LogEntry.Replay()),
            EntryPattern.of(
                    "self", "self-id:? " + EntryPattern.QUADLET, match -> LogEntry.Packet.checked(match.group(1))));

    private FireBugLines() {}
}
