package treeid.diagnostics.log;

import java.util.List;

/** The ohci1394 and pcilynx drivers of Linux up to 2.6.36. */
final class Ieee1394Lines {
    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.several(
                    "self",
                    "selfid (?:interrupt|process finished)(?:(?: received)? \\(phyid (\\d{1,2}),)?",
                    match -> match.group(1) == null
                            ? List.of(new LogEntry.Start(0))
                            : List.of(new LogEntry.Start(0), new LogEntry.Host(Integer.parseInt(match.group(1))))),
            EntryPattern.of(
                    "self",
                    "self-?id packet " + EntryPattern.QUADLET,
                    match -> LogEntry.Packet.checked(match.group(1))),
            EntryPattern.of("self", "selfid complete", match -> new LogEntry.End()),
            EntryPattern.ignored(
                    "self",
                    "(?:including selfid|selfid for this node is|this node self-id is) (?:0x)?[0-9a-f]{1,8}\\b"));

    private Ieee1394Lines() {}
}
