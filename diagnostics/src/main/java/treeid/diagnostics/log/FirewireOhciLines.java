package treeid.diagnostics.log;

import java.util.List;

/** Linux since 2.6.22, with the debug parameter of firewire_ohci. */
final class FirewireOhciLines {
    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.several(
                    "self", "\\b(\\d{1,3}) selfids, generation(?: \\d{1,3}, local node id ff([0-9a-f]{2}))?", match -> {
                        LogEntry start = new LogEntry.Start(Integer.parseInt(match.group(1)));
                        return match.group(2) == null
                                ? List.of(start)
                                : List.of(start, new LogEntry.Host(LinuxMessages.phyId(match.group(2))));
                    }),
            EntryPattern.of(
                    "self",
                    "selfid [0-3n]: " + EntryPattern.QUADLET,
                    match -> LogEntry.Packet.checked(match.group(1))));

    private FirewireOhciLines() {}
}
