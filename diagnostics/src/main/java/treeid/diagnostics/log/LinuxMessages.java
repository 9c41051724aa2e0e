package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.afterDriver;
import static treeid.diagnostics.log.EntryPattern.routine;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import treeid.support.Words;
import treeid.tree.selfid.GapCount;
import treeid.tree.selfid.SelfId;

/** What firewire_core, firewire_ohci and firewire_sbp2 print, from Linux 2.6.22 on, other than about self-IDs. */
final class LinuxMessages {
    static final String NO_PHY =
            "the card cannot reach its own PHY, the chip that drives its ports; no cable is to blame";
    static final String NO_REGISTERS =
            "the card does not answer the computer: it is unplugged, without power or faulty";
    static final String NO_START = "the driver could not start the card";
    static final String NO_MEMORY_ACCESS = "the card failed to read or write the computer's memory";
    static final String ADDED = "the driver took charge of a FireWire card";
    static final String IS_THE_CARD = " is the card itself, not a device on its cable";
    static final DriverMessage DISK_FAILED = DriverMessage.of(Symptom.TRANSFER_FAILED, "a command to a disk failed");
    static final DriverMessage DISK_ANSWERS = DriverMessage.of(Symptom.DEVICE_ANSWERS, "a disk answers");
    static final DriverMessage IOMMU =
            DriverMessage.computerFault("the IOMMU blocks the card's access to memory", NextSteps.IOMMU);
    static final DriverMessage NO_INTERRUPT =
            DriverMessage.computerFault("the card has no working interrupt", NextSteps.INTERRUPTS);

    private static final String NODE = "ff([c-f][0-9a-f])";
    private static final String PROBE_FAILED =
            "probe (?:with driver firewire_ohci|of [0-9a-f:]{10}\\.\\d) failed with error ";
    private static final int MOST_OPTIMISED_HOPS = 15;

    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.several(
                    "",
                    "added ohci v[\\d.]+ device as card (\\d{1,4})",
                    match -> List.of(
                            new LogEntry.Card("card " + match.group(1)), DriverMessage.of(Symptom.CARD_ADDED, ADDED))),
            afterDriver("added fw-ohci device", Symptom.CARD_ADDED, ADDED),
            afterDriver("remov(?:ed|ing) fw-ohci device", Symptom.DOUBT, "the driver let go of the card"),
            afterDriver("failed to (?:read|write|set) phy reg(?: \\d+)?", Symptom.CARD_FAULT, NO_PHY),
            afterDriver("failed to set link power status", Symptom.CARD_FAULT, NO_PHY),
            afterDriver("register access failure", Symptom.CARD_FAULT, NO_PHY),
            afterDriver("could not construct local self id", Symptom.CARD_FAULT, NO_PHY),
            afterDriver(
                    "failed to reset ohci card|(?:can't|unable to) change power state from d3\\w* to d0",
                    Symptom.CARD_FAULT,
                    NO_REGISTERS),
            afterDriver(
                    "failed to allocate (?:shared )?interrupt|can't (?:find irq|derive routing) for pci int",
                    match -> NO_INTERRUPT),
            EntryPattern.of("irq_handler [", "irq_handler \\[firewire_ohci]", match -> NO_INTERRUPT),
            afterDriver("(?:amd-vi: )?event logged \\[io_page_fault", match -> IOMMU),
            afterDriver(
                    PROBE_FAILED + "-12\\b",
                    match -> DriverMessage.computerFault(
                            "the driver got no memory that the card can reach", NextSteps.DMA_MEMORY)),
            afterDriver("irq \\d+ for msi", Symptom.USES_MSI, ""),
            afterDriver(
                    "failed to (?:enable ohci hardware|remap registers)"
                            + "|(?:request and map )?mmio resource unavailable|invalid mmio resource"
                            + "|pci_enable_device failed|pinnacle movieboard is not yet supported"
                            + "|" + PROBE_FAILED + "-?\\d+",
                    Symptom.CARD_FAULT,
                    NO_START),
            afterDriver(
                    "pci posted write error|dma context \\w+ has stopped|ar error: [a-z ]{1,40}; dma stopped",
                    Symptom.CARD_FAULT,
                    NO_MEMORY_ACCESS),
            afterDriver(
                    "(?:error: )?dma context still active|context_stop: still active",
                    Symptom.ERROR,
                    "the card did not stop a transfer when told to"),
            afterDriver(
                    "bad selfidsize",
                    match -> DriverMessage.of(
                                    Symptom.BAD_SELF_IDS, "the card reports more self-IDs than a bus can send")
                            .countingResets()),
            afterDriver("new bus reset, discarding self ids", match -> ErrorLines.OVERLAP),
            EntryPattern.of(
                    "device fw",
                    "(created|rediscovered|refreshed) (?:new fw )?device (fw\\d{1,4})\\b",
                    LinuxMessages::device),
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
                    match -> DriverMessage.of(
                            Symptom.NO_ANSWER, match.group(1) + " stopped answering, and the driver dropped it")),
            takesRoot("bm lock failed(?: \\([a-z ]{1,20}\\))?", "the resource manager did not say who manages the bus"),
            takesRoot("irm has link off", "the resource manager has its link off"),
            takesRoot("irm is not 1394a compliant", "the resource manager follows the standard of 1995"),
            EntryPattern.of(
                    "isochronous",
                    "isochronous cycle inconsistent",
                    match -> DriverMessage.of(
                            Symptom.DOUBT, "the bus's clock jumped, as it does when another node becomes root")),
            EntryPattern.of(
                    "isochronous",
                    "isochronous cycle too long",
                    match -> DriverMessage.of(
                            Symptom.ERROR,
                            "the bus stayed busy for a whole cycle, as it does with a bad contact or plug")),
            afterDriver(
                    "unsolicited response",
                    Symptom.ERROR,
                    "an answer came that nobody was waiting for, probably too late"),
            afterDriver(
                    "skipped (?:invalid rom block|unsupported rom entry)",
                    Symptom.NONE,
                    "part of a device's configuration ROM is malformed, and the driver went on without it"),
            afterDriver(
                    "failed to allocate broadcast channel",
                    Symptom.NONE,
                    "the channel for broadcasts is not reserved; this does not hide a device"),
            afterDriver("logged in to (?:\\S+ )?lun [0-9a-f]{4}", match -> DISK_ANSWERS),
            afterDriver("reconnected to (?:\\S+ )?lun [0-9a-f]{4}", match -> DISK_ANSWERS.countingResets()),
            afterDriver(
                    "failed to (?:login|reconnect)|orb reply timed out|management write failed|sbp2_scsi_abort|error status: \\d+:\\d+|status write for unknown orb",
                    match -> DISK_FAILED),
            afterDriver(
                    "transaction failed: (?:no ack|[a-z]+(?: error| reset)?)|fcp command timed out",
                    Symptom.TRANSFER_FAILED,
                    "a request to a sound device failed"),
            afterDriver(
                    "detect (?:discontinuity of|jumbo payload|invalid value|unexpected protocol)|invalid cip header|queueing error",
                    Symptom.TRANSFER_FAILED,
                    "a stream of audio lost or damaged packets"),
            afterDriver(
                    "swap not done|error - corrupt request received|failed to add device",
                    Symptom.ERROR,
                    "the driver could not finish a request"),
            afterDriver(
                    "irq [0-9a-f]{8}((?: [a-z_0-9?]{1,20}(?![a-z_0-9:]))*)",
                    match -> interrupt(
                            match.group(1).contains("selfid"), match.group(1).contains("busreset"))),
            EntryPattern.of(
                    "irqs",
                    "(?<=irqs: (?:card_index=\\d{1,4} )?)events=([\\w|]*)",
                    match -> interrupt(
                            match.group(1).contains("selfidcomplete"),
                            match.group(1).contains("busreset"))),
            afterDriver("ar evt_bus_reset", match -> DriverMessage.ROUTINE.countingResets()),
            afterDriver(
                    "at spd \\w tl \\w\\w, \\w{4} -> \\w{4}, evt_missing_ack",
                    Symptom.ERROR, "a request was not acknowledged"),
            routine("a[rt] (?:spd \\w tl \\w\\w, \\w{4} -> \\w{4}, )?ack_"
                    + "|enabling device|pci int [a-d] |setting latency timer|local tsb41ba3d phy"
                    + "|the debug parameter is superseded|workarounds|released (?:target|fw)"
                    + "|(?:scheduling|initiating|delaying) (?:short |long )?bus reset"));

    private LinuxMessages() {}

    static int phyId(String hex) {
        return Integer.parseInt(hex, 16) & SelfId.BROADCAST_ID;
    }

    private static DriverMessage device(MatchResult match) {
        String name = match.group(2);
        boolean created = match.group(1).equals("created");
        if (name.equals("fw0")) {
            return created
                    ? DriverMessage.of(Symptom.HOST_FOUND, name + IS_THE_CARD).about(name)
                    : DriverMessage.of(Symptom.HOST_FOUND, "the card found itself again after a reset")
                            .countingResets();
        }
        if (created)
            return DriverMessage.of(Symptom.DEVICE_MADE, "a node answered, and is /dev/" + name)
                    .about(name);
        return DriverMessage.of(Symptom.DEVICE_ANSWERS, name + " answered again after a reset")
                .about(name)
                .countingResets();
    }

    /** The bit for a reset stays set until its self-IDs are read. */
    private static DriverMessage interrupt(boolean selfIds, boolean reset) {
        return selfIds ? DriverMessage.RESET_ENDED : reset ? DriverMessage.RESET_BEGUN : DriverMessage.ROUTINE;
    }

    /** The gap count that Linux chooses tells the hops. */
    private static DriverMessage configured(MatchResult match) {
        int root = phyId(match.group(1));
        int gap = Integer.parseInt(match.group(2));
        int hops = IntStream.rangeClosed(1, MOST_OPTIMISED_HOPS)
                .filter(count -> GapCount.best(count) == gap)
                .findFirst()
                .orElse(0);
        if (hops == 0 && root == 0)
            return DriverMessage.of(
                            Symptom.DOUBT,
                            "the host set gap count " + gap
                                    + ", as it does when it is left alone or a 1394b hub is on the bus")
                    .countingResets();
        int nodes = Math.max(root, hops) + 1;
        return DriverMessage.of(
                        Symptom.NODES,
                        "the host reset the bus to choose its root and gap count; "
                                + (hops == 0 ? "" : "gap count " + gap + " means " + Words.count(hops, "hop") + ", so ")
                                + "there are at least " + nodes + " nodes")
                .withNodes(nodes)
                .countingResets();
    }

    private static DriverMessage unread(int node, String reason) {
        String name = "node " + node;
        if (reason.equals("bus reset"))
            return DriverMessage.of(Symptom.ERROR, "a reset cut short the reading of " + name + "'s configuration ROM")
                    .about(name)
                    .countingResets();
        if (reason.equals("send error"))
            return DriverMessage.of(
                    Symptom.ERROR, "the card could not send its request for " + name + "'s configuration ROM");
        String how = switch (reason) {
            case "no ack" -> " never acknowledges a request";
            case "timeout" -> " takes requests but does not answer in time";
            case "busy" -> " always says that it is busy";
            case "" -> " could not be read";
            default -> " answers with an error";
        };
        return DriverMessage.of(Symptom.NO_ANSWER, name + how + ", so the driver gave up on its configuration ROM");
    }

    private static EntryPattern takesRoot(String regex, String reason) {
        return EntryPattern.of(
                "making",
                regex + ", making local node \\(\\w{2,4}\\) root",
                match -> DriverMessage.of(
                                Symptom.NODES, reason + ", so the host takes over as root; this alone is harmless")
                        .withNodes(2));
    }
}
