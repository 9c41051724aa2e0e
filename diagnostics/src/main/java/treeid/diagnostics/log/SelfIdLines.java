package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.QUADLET;
import static treeid.diagnostics.log.EntryPattern.anywhere;

import java.util.List;
import java.util.regex.MatchResult;
import treeid.diagnostics.log.LogEntry.Boundary;

/** The lines that give one self-ID packet each, and those that stand between their sets. */
final class SelfIdLines {
    static final List<EntryPattern> PHRASES = List.of(
            // Linux since 2.6.22, with the debug parameter of firewire_ohci.
            anywhere("self", "\\b(\\d{1,3}) selfids, generation(?: \\d{1,3}, local node id ff([0-9a-f]{2}))?")
                    .means(SelfIdLines::announced),
            anywhere("self", "selfid [0-3n]: " + QUADLET).means(SelfIdLines::packet),

            // The ohci1394 and pcilynx drivers of Linux up to 2.6.36.
            anywhere("self", "selfid (?:interrupt|process finished)(?:(?: received)? \\(phyid (\\d{1,2}),)?")
                    .means(match ->
                            new Boundary(0, match.group(1) == null ? -1 : Integer.parseInt(match.group(1)), false)),
            anywhere("self", "self-?id packet " + QUADLET).means(SelfIdLines::packet),
            anywhere("self", "selfid complete").means(Boundary.PLAIN),
            // These say nothing new, but their quadlet must not be taken for a bare one.
            anywhere(
                    "self",
                    "(?:including selfid|selfid for this node is|this node self-id is) (?:0x)?[0-9a-f]{1,8}\\b"),

            // Apple's FireBug analyser. Its topology drawing repeats the quadlets, and matches nothing here.
            anywhere("reset", "(?<=:\\d{4} )bus reset")
                    .meansSeveral(match -> List.of(Boundary.PLAIN, DriverMessage.RESET_BEGUN)),
            anywhere("self", "replay of most recent self ids").means(new Boundary(0, -1, true)),
            anywhere("self", "self-id:? " + QUADLET).means(SelfIdLines::packet));

    private SelfIdLines() {}

    private static LogEntry announced(MatchResult match) {
        int host = match.group(2) == null ? -1 : LinuxMessages.phyId(match.group(2));
        return new Boundary(Integer.parseInt(match.group(1)), host, false);
    }

    static LogEntry packet(MatchResult match) {
        return LogEntry.Packet.checked(Integer.parseUnsignedInt(match.group(1), 16));
    }
}
