package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.afterDriver;
import static treeid.diagnostics.log.EntryPattern.anywhere;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import treeid.support.Words;
import treeid.tree.selfid.GapCount;
import treeid.tree.selfid.SelfId;

/** What Linux prints from 2.6.22 on, other than about self-IDs: its start, and the messages of its FireWire drivers. */
final class LinuxMessages {
    static final DriverMessage NO_PHY = Symptom.CARD_FAULT.saying(
            "the card cannot reach its own PHY, the chip that drives its ports; no cable is to blame");
    static final DriverMessage NO_REGISTERS = Symptom.CARD_FAULT.saying(
            "the card does not answer the computer: it is unplugged, without power or faulty");
    static final DriverMessage NO_START = Symptom.CARD_FAULT.saying("the driver could not start the card");
    static final DriverMessage NO_MEMORY_ACCESS =
            Symptom.CARD_FAULT.saying("the card failed to read or write the computer's memory");
    static final DriverMessage ADDED = Symptom.CARD_ADDED.saying("the driver took charge of a FireWire card");
    static final DriverMessage UNSOLICITED =
            Symptom.ERROR.saying("an answer came that nobody was waiting for, probably too late");
    static final String IS_THE_CARD = " is the card itself, not a device on its cable";
    static final DriverMessage DISK_FAILED = Symptom.TRANSFER_FAILED.saying("a command to a disk failed");
    static final DriverMessage DISK_ANSWERS = Symptom.DEVICE_ANSWERS.saying("a disk answers");
    static final DriverMessage IOMMU =
            DriverMessage.computerFault("the IOMMU blocks the card's access to memory", NextSteps.IOMMU);
    static final DriverMessage NO_INTERRUPT =
            DriverMessage.computerFault("the card has no working interrupt", NextSteps.INTERRUPTS);

    private static final String NODE = "ff([c-f][0-9a-f])";
    private static final String PROBE_FAILED =
            "probe (?:with driver firewire_ohci|of [0-9a-f:]{10}\\.\\d) failed with error ";
    private static final String READ_ERROR =
            "(no ack|timeout|busy|bus reset|unknown|(?:send|conflict|data|type|address) error)";
    private static final int MOST_OPTIMISED_HOPS = 15;

    static final List<EntryPattern> PHRASES = List.of(
            anywhere("linux version", "(?<=] |kernel: |[;\"])linux version \\d").means(new LogEntry.Boot()),
            anywhere("-- boot", "-- boot [0-9a-f]{32} --").means(new LogEntry.Boot()),
            anywhere("-- reboot", "-- reboot --").means(new LogEntry.Boot()),
            afterDriver("added ohci v[\\d.]+ device as card (\\d{1,4})")
                    .meansSeveral(match -> List.of(new LogEntry.Card("card " + match.group(1)), ADDED)),
            afterDriver("added fw-ohci device").means(ADDED),
            afterDriver("remov(?:ed|ing) fw-ohci device").means(Symptom.DOUBT, "the driver let go of the card"),
            afterDriver("failed to (?:read|write|set) phy reg(?: \\d+)?").means(NO_PHY),
            afterDriver("failed to set link power status").means(NO_PHY),
            afterDriver("register access failure").means(NO_PHY),
            afterDriver("could not construct local self id").means(NO_PHY),
            afterDriver("failed to reset ohci card|(?:can't|unable to) change power state from d3\\w* to d0")
                    .means(NO_REGISTERS),
            afterDriver("failed to allocate (?:shared )?interrupt|can't (?:find irq|derive routing) for pci int")
                    .means(NO_INTERRUPT),
            anywhere("irq_handler [", "irq_handler \\[firewire_ohci]").means(NO_INTERRUPT),
            afterDriver("(?:amd-vi: )?event logged \\[io_page_fault").means(IOMMU),
            afterDriver(PROBE_FAILED + "-12\\b")
                    .means(DriverMessage.computerFault(
                            "the driver got no memory that the card can reach", NextSteps.DMA_MEMORY)),
            afterDriver("irq \\d+ for msi").means(Symptom.USES_MSI, ""),
            afterDriver("failed to (?:enable ohci hardware|remap registers)"
                            + "|(?:request and map )?mmio resource unavailable|invalid mmio resource"
                            + "|pci_enable_device failed|pinnacle movieboard is not yet supported"
                            + "|" + PROBE_FAILED + "-?\\d+")
                    .means(NO_START),
            afterDriver("pci posted write error|dma context \\w+ has stopped|ar error: [a-z ]{1,40}; dma stopped")
                    .means(NO_MEMORY_ACCESS),
            afterDriver("(?:error: )?dma context still active|context_stop: still active")
                    .means(Symptom.ERROR, "the card did not stop a transfer when told to"),
            afterDriver("bad selfidsize")
                    .means(Symptom.BAD_SELF_IDS
                            .saying("the card reports more self-IDs than a bus can send")
                            .countingResets()),
            afterDriver("new bus reset, discarding self ids").means(ErrorLines.OVERLAP),
            anywhere("device fw", "(created|rediscovered|refreshed) (?:new fw )?device (fw\\d{1,4})\\b")
                    .means(LinuxMessages::device),
            anywhere("gap_count", "phy config: (?:card \\d+, )?new root=" + NODE + ", gap_count=(\\d{1,2})\\b")
                    .means(LinuxMessages::configured),
            anywhere("giving", "giving up on node " + NODE + ": reading config rom failed: " + READ_ERROR)
                    .means(match -> unread(phyId(match.group(1)), match.group(2))),
            anywhere("giving", "giving up on config rom for node id " + NODE)
                    .means(match -> unread(phyId(match.group(1)), "")),
            anywhere("giving", "giving up on refresh of device (fw\\d{1,4})")
                    .means(match ->
                            Symptom.NO_ANSWER.saying(match.group(1) + " stopped answering, and the driver dropped it")),
            takesRoot("bm lock failed(?: \\([a-z ]{1,20}\\))?", "the resource manager did not say who manages the bus"),
            takesRoot("irm has link off", "the resource manager has its link off"),
            takesRoot("irm is not 1394a compliant", "the resource manager follows the standard of 1995"),
            anywhere("isochronous", "isochronous cycle inconsistent")
                    .means(Symptom.DOUBT, "the bus's clock jumped, as it does when another node becomes root"),
            anywhere("isochronous", "isochronous cycle too long")
                    .means(
                            Symptom.ERROR,
                            "the bus stayed busy for a whole cycle, as it does with a bad contact or plug"),
            afterDriver("unsolicited response").means(UNSOLICITED),
            afterDriver("skipped (?:invalid rom block|unsupported rom entry)")
                    .means(
                            Symptom.NONE,
                            "part of a device's configuration ROM is malformed, and the driver went on without it"),
            afterDriver("failed to allocate broadcast channel")
                    .means(Symptom.NONE, "the channel for broadcasts is not reserved; this does not hide a device"),
            afterDriver("logged in to (?:\\S+ )?lun [0-9a-f]{4}").means(DISK_ANSWERS),
            afterDriver("reconnected to (?:\\S+ )?lun [0-9a-f]{4}").means(DISK_ANSWERS.countingResets()),
            afterDriver("failed to (?:login|reconnect)|orb reply timed out|management write failed|sbp2_scsi_abort"
                            + "|error status: \\d+:\\d+|status write for unknown orb")
                    .means(DISK_FAILED),
            afterDriver("transaction failed: (?:no ack|[a-z]+(?: error| reset)?)|fcp command timed out")
                    .means(Symptom.TRANSFER_FAILED, "a request to a sound device failed"),
            afterDriver("detect (?:discontinuity of|jumbo payload|invalid value|unexpected protocol)"
                            + "|invalid cip header|queueing error")
                    .means(Symptom.TRANSFER_FAILED, "a stream of audio lost or damaged packets"),
            afterDriver("swap not done|error - corrupt request received|failed to add device")
                    .means(Symptom.ERROR, "the driver could not finish a request"),
            afterDriver("irq [0-9a-f]{8}((?: [a-z_0-9?]{1,20}(?![a-z_0-9:]))*)")
                    .means(match -> interrupt(match.group(1), "selfid")),
            anywhere("irqs", "(?<=irqs: (?:card_index=\\d{1,4} )?)events=([\\w|]*)")
                    .means(match -> interrupt(match.group(1), "selfidcomplete")),
            afterDriver("ar evt_bus_reset").means(DriverMessage.ROUTINE.countingResets()),
            afterDriver("at spd \\w tl \\w\\w, \\w{4} -> \\w{4}, evt_missing_ack")
                    .means(Symptom.ERROR, "a request was not acknowledged"),
            afterDriver("a[rt] (?:spd \\w tl \\w\\w, \\w{4} -> \\w{4}, )?ack_"
                            + "|enabling device|pci int [a-d] |setting latency timer|local tsb41ba3d phy"
                            + "|the debug parameter is superseded|workarounds|released (?:target|fw)"
                            + "|(?:scheduling|initiating|delaying) (?:short |long )?bus reset")
                    .means(DriverMessage.ROUTINE));

    private LinuxMessages() {}

    static int phyId(String hex) {
        return Integer.parseInt(hex, 16) & SelfId.BROADCAST_ID;
    }

    private static DriverMessage device(MatchResult match) {
        String name = match.group(2);
        boolean created = match.group(1).equals("created");
        if (name.equals("fw0") && created)
            return Symptom.HOST_FOUND.saying(name + IS_THE_CARD).about(name);
        if (name.equals("fw0"))
            return Symptom.HOST_FOUND
                    .saying("the card found itself again after a reset")
                    .countingResets();
        if (created)
            return Symptom.DEVICE_MADE
                    .saying("a node answered, and is /dev/" + name)
                    .about(name);
        DriverMessage again = Symptom.DEVICE_ANSWERS.saying(name + " answered again after a reset");
        return again.about(name).countingResets();
    }

    /** The bit for a reset stays set until its self-IDs are read. */
    private static DriverMessage interrupt(String events, String selfIdEvent) {
        if (events.contains(selfIdEvent)) return DriverMessage.RESET_ENDED;
        return events.contains("busreset") ? DriverMessage.RESET_BEGUN : DriverMessage.ROUTINE;
    }

    /** The gap count that Linux chooses tells the hops. */
    private static DriverMessage configured(MatchResult match) {
        int root = phyId(match.group(1));
        int gap = Integer.parseInt(match.group(2));
        int hops = IntStream.rangeClosed(1, MOST_OPTIMISED_HOPS)
                .filter(count -> GapCount.best(count) == gap)
                .findFirst()
                .orElse(0);
        if (hops == 0 && root == 0) {
            String doubt =
                    "the host set gap count " + gap + ", as it does when it is left alone or a 1394b hub is on the bus";
            return Symptom.DOUBT.saying(doubt).countingResets();
        }
        int nodes = Math.max(root, hops) + 1;
        String explanation = "the host reset the bus to choose its root and gap count; "
                + (hops == 0 ? "" : "gap count " + gap + " means " + Words.count(hops, "hop") + ", so ")
                + "there are at least " + nodes + " nodes";
        return Symptom.NODES.saying(explanation).withNodes(nodes).countingResets();
    }

    private static DriverMessage unread(int node, String reason) {
        String name = "node " + node;
        String cut = "a reset cut short the reading of " + name + "'s configuration ROM";
        if (reason.equals("bus reset"))
            return Symptom.ERROR.saying(cut).about(name).countingResets();
        if (reason.equals("send error"))
            return Symptom.ERROR.saying("the card could not send its request for " + name + "'s configuration ROM");
        String how = switch (reason) {
            case "no ack" -> " never acknowledges a request";
            case "timeout" -> " takes requests but does not answer in time";
            case "busy" -> " always says that it is busy";
            case "" -> " could not be read";
            default -> " answers with an error";
        };
        return Symptom.NO_ANSWER.saying(name + how + ", so the driver gave up on its configuration ROM");
    }

    private static EntryPattern takesRoot(String regex, String reason) {
        DriverMessage message =
                Symptom.NODES.saying(reason + ", so the host takes over as root; this alone is harmless");
        return anywhere("making", regex + ", making local node \\(\\w{2,4}\\) root")
                .means(message.withNodes(2));
    }
}
