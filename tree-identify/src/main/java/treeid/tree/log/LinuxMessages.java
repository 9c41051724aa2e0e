package treeid.tree.log;

import static treeid.tree.log.EntryPattern.afterDriver;
import static treeid.tree.log.EntryPattern.routine;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import treeid.phy.internal.Words;
import treeid.tree.GapCount;
import treeid.tree.SelfId;

/** What firewire_core, firewire_ohci and firewire_sbp2 print, from Linux 2.6.22 on, other than about self-IDs. */
final class LinuxMessages {
    static final String NO_PHY =
            "the card cannot reach its own PHY, the chip that drives its ports; no cable is to blame";
    static final String NO_REGISTERS =
            "the card does not answer the computer: it is unplugged, without power or faulty";
    static final String NO_START = "the driver could not start the card";
    static final String NO_MEMORY_ACCESS = "the card failed to read or write the computer's memory";
    static final String ADDED = "the driver took charge of a FireWire card";
    static final String DISK_FAILED = "a disk was found, but a command to it failed";

    private static final String NODE = "ff([c-f][0-9a-f])";
    private static final int MOST_OPTIMISED_HOPS = 15;

    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.several(
                    "",
                    "added ohci v[\\d.]+ device as card (\\d{1,4})",
                    match -> List.of(new LogEntry.Card("card " + match.group(1)), Message.of(Sign.CARD_ADDED, ADDED))),
            afterDriver("added fw-ohci device", Sign.CARD_ADDED, ADDED),
            afterDriver("remov(?:ed|ing) fw-ohci device", Sign.DOUBT, "the driver let go of the card"),
            afterDriver("failed to (?:read|write|set) phy reg(?: \\d+)?", Sign.CARD_FAULT, NO_PHY),
            afterDriver("failed to set link power status", Sign.CARD_FAULT, NO_PHY),
            afterDriver("register access failure", Sign.CARD_FAULT, NO_PHY),
            afterDriver("could not construct local self id", Sign.CARD_FAULT, NO_PHY),
            afterDriver(
                    "failed to reset ohci card|(?:can't|unable to) change power state from d3\\w* to d0",
                    Sign.CARD_FAULT,
                    NO_REGISTERS),
            afterDriver(
                    "failed to (?:enable ohci hardware|remap registers|allocate (?:shared )?interrupt)"
                            + "|(?:request and map )?mmio resource unavailable|invalid mmio resource"
                            + "|pci_enable_device failed|pinnacle movieboard is not yet supported"
                            + "|probe (?:with driver firewire_ohci|of [0-9a-f:]{10}\\.\\d) failed with error -?\\d+",
                    Sign.CARD_FAULT,
                    NO_START),
            afterDriver(
                    "pci posted write error|dma context \\w+ has stopped|ar error: [a-z ]{1,40}; dma stopped",
                    Sign.CARD_FAULT,
                    NO_MEMORY_ACCESS),
            afterDriver(
                    "(?:error: )?dma context still active|context_stop: still active",
                    Sign.ERROR,
                    "the card did not stop a transfer when told to"),
            afterDriver(
                    "bad selfidsize",
                    match -> Message.of(Sign.BAD_SELF_IDS, "the card reports more self-IDs than a bus can send")
                            .countingResets()),
            afterDriver("new bus reset, discarding self ids", match -> ErrorLines.OVERLAP),
            EntryPattern.of(
                    "device fw", "(created|rediscovered|refreshed) device (fw\\d{1,4})\\b", LinuxMessages::device),
            EntryPattern.of(
                    "gap_count",
                    "phy config: (?:card \\d+, )?new root=" + NODE + ", gap_count=(\\d{1,2})\\b",
                    LinuxMessages::configured),
            EntryPattern.of(
                    "giving",
                    "giving up on node " + NODE + ": reading config rom failed: "
                            + "(no ack|timeout|busy|bus reset|unknown|(?:send|conflict|data|type|address) error)",
                    match -> unread(phyId(match.group(1)), match.group(2))),
            EntryPattern.of(
                    "giving",
                    "giving up on config rom for node id " + NODE,
                    match -> unread(phyId(match.group(1)), "")),
            EntryPattern.of(
                    "giving",
                    "giving up on refresh of device (fw\\d{1,4})",
                    match -> Message.of(
                            Sign.NO_ANSWER, match.group(1) + " stopped answering, and the driver dropped it")),
            takesRoot("bm lock failed(?: \\([a-z ]{1,20}\\))?", "the resource manager did not say who manages the bus"),
            takesRoot("irm has link off", "the resource manager has its link off"),
            takesRoot("irm is not 1394a compliant", "the resource manager follows the standard of 1995"),
            EntryPattern.of(
                    "isochronous",
                    "isochronous cycle inconsistent",
                    match ->
                            Message.of(Sign.NONE, "the bus's clock jumped, as it does when another node becomes root")),
            EntryPattern.of(
                    "isochronous",
                    "isochronous cycle too long",
                    match -> Message.of(
                            Sign.ERROR,
                            "the bus stayed busy for a whole cycle, as it does with a bad contact or plug")),
            afterDriver(
                    "unsolicited response",
                    Sign.ERROR,
                    "an answer came that nobody was waiting for, probably too late"),
            afterDriver(
                    "skipped (?:invalid rom block|unsupported rom entry)",
                    Sign.NONE,
                    "part of a device's configuration ROM is malformed, and the driver went on without it"),
            afterDriver(
                    "failed to allocate broadcast channel",
                    Sign.NONE,
                    "the channel for broadcasts is not reserved; this does not hide a device"),
            afterDriver("(?:logged in|reconnected) to (?:\\S+ )?lun [0-9a-f]{4}", Sign.DEVICE_FOUND, "a disk answers"),
            afterDriver(
                    "failed to (?:login|reconnect)|orb reply timed out|management write failed|sbp2_scsi_abort"
                            + "|error status: \\d+:\\d+",
                    Sign.ERROR,
                    DISK_FAILED),
            afterDriver(
                    "at spd \\w tl \\w\\w, \\w{4} -> \\w{4}, evt_missing_ack",
                    Sign.ERROR, "a request was not acknowledged"),
            routine("irq [0-9a-f]{8}|a[rt] (?:spd \\w tl \\w\\w, \\w{4} -> \\w{4}, )?(?:ack_|evt_bus_reset)"
                    + "|enabling device|irq \\d+ for msi|pci int [a-d] |setting latency timer|local tsb41ba3d phy"
                    + "|the debug parameter is superseded|workarounds|released (?:target|fw)"
                    + "|(?:scheduling|initiating|delaying) (?:short |long )?bus reset"));

    private LinuxMessages() {}

    static int phyId(String hex) {
        return Integer.parseInt(hex, 16) & SelfId.BROADCAST_ID;
    }

    private static Message device(MatchResult match) {
        String name = match.group(2);
        boolean created = match.group(1).equals("created");
        if (name.equals("fw0")) {
            return created
                    ? Message.of(Sign.HOST_FOUND, "fw0 is the card itself, not a device on its cable")
                            .about(name)
                    : Message.of(Sign.HOST_FOUND, "the card found itself again after a reset")
                            .countingResets();
        }
        return Message.of(Sign.DEVICE_MADE, "a node answered, and is /dev/" + name)
                .about(name);
    }

    /** The gap count that Linux chooses tells the hops. */
    private static Message configured(MatchResult match) {
        int root = phyId(match.group(1));
        int gap = Integer.parseInt(match.group(2));
        int hops = IntStream.rangeClosed(1, MOST_OPTIMISED_HOPS)
                .filter(count -> GapCount.best(count) == gap)
                .findFirst()
                .orElse(0);
        if (hops == 0 && root == 0)
            return Message.of(
                            Sign.DOUBT,
                            "the host set gap count " + gap
                                    + ", as it does when it is left alone or a 1394b hub is on the bus")
                    .countingResets();
        int nodes = Math.max(root, hops) + 1;
        return Message.of(
                        Sign.NODES,
                        "the host reset the bus to choose its root and gap count; "
                                + (hops == 0 ? "" : "gap count " + gap + " means " + Words.count(hops, "hop") + ", so ")
                                + "there are at least " + nodes + " nodes")
                .withNodes(nodes)
                .countingResets();
    }

    private static Message unread(int node, String reason) {
        String name = "node " + node;
        if (reason.equals("bus reset"))
            return Message.of(Sign.ERROR, "a reset cut short the reading of " + name + "'s configuration ROM");
        if (reason.equals("send error"))
            return Message.of(Sign.ERROR, "the card could not send its request for " + name + "'s configuration ROM");
        String how = switch (reason) {
            case "no ack" -> " never acknowledges a request";
            case "timeout" -> " takes requests but does not answer in time";
            case "busy" -> " always says that it is busy";
            case "" -> " could not be read";
            default -> " answers with an error";
        };
        return Message.of(Sign.NO_ANSWER, name + how + ", so the driver gave up on its configuration ROM");
    }

    private static EntryPattern takesRoot(String regex, String reason) {
        return EntryPattern.of(
                "making",
                regex + ", making local node \\(\\w{2,4}\\) root",
                match -> Message.of(Sign.NODES, reason + ", so the host takes over as root; this alone is harmless")
                        .withNodes(2));
    }
}
