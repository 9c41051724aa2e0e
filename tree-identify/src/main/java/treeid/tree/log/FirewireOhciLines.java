package treeid.tree.log;

import java.util.List;

/** Linux since 2.6.22, with the debug parameter of firewire_ohci. */
final class FirewireOhciLines {
    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.of(
                    "self",
                    "\\b(\\d{1,3}) selfids, generation",
                    match -> new LogEntry.Start(Integer.parseInt(match.group(1)))),
            EntryPattern.of(
                    "self",
                    "selfid [0-3n]: " + EntryPattern.QUADLET,
                    match -> LogEntry.Packet.checked(match.group(1))));

    private FirewireOhciLines() {}
}
