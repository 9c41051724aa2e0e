package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.afterDriver;
import static treeid.diagnostics.log.EntryPattern.routine;

import java.util.List;

/** What the ieee1394 stack of Linux up to 2.6.36 prints, other than about self-IDs. */
final class Ieee1394Messages {
    private static final String NODE = "(?:\\d{1,2}-)?(\\d\\d):\\d{4}";
    private static final String IDENTITY = ": (?:id:bus|node)\\[" + NODE + "] guid\\[([0-9a-f]{16})]";

    static final List<EntryPattern> PHRASES = List.of(
            afterDriver("ohci-1394 \\d+\\.\\d+ \\(pci\\)", Symptom.CARD_ADDED, LinuxMessages.ADDED),
            afterDriver("[gs]et phy reg timeout", Symptom.CARD_FAULT, LinuxMessages.NO_PHY),
            afterDriver("runaway loop while stopping context", Symptom.CARD_FAULT, LinuxMessages.NO_REGISTERS),
            afterDriver(
                    "unrecoverable error|physical posted write error",
                    Symptom.CARD_FAULT,
                    LinuxMessages.NO_MEMORY_ACCESS),
            afterDriver(
                    "host added" + IDENTITY,
                    match -> DriverMessage.of(Symptom.HOST_FOUND, "this is the card itself, not a device on its cable")
                            .about(match.group(2))
                            .withNodes(Integer.parseInt(match.group(1)) + 1)),
            afterDriver(
                    "(?:node|device) (?:added|resumed|reactivated)" + IDENTITY,
                    match -> DriverMessage.of(Symptom.DEVICE_FOUND, "a device answered")
                            .about(match.group(2))),
            afterDriver(
                    "(?:node|device) (?:suspended|removed|paused)" + IDENTITY,
                    match -> DriverMessage.of(Symptom.DEVICE_LEFT, "a device left the bus or stopped answering")
                            .about(match.group(2))),
            afterDriver(
                    "node changed: " + NODE + " -> " + NODE,
                    match -> DriverMessage.of(
                                    match.group(2).equals("00") ? Symptom.NONE : Symptom.NODES,
                                    "a node has a new number after a reset")
                            .withNodes(Integer.parseInt(match.group(2)) + 1)
                            .about(match.group(1))
                            .countingResets()),
            afterDriver(
                    "(?:error parsing configrom|configrom quadlet transaction error) for node " + NODE,
                    match -> DriverMessage.of(
                            Symptom.NO_ANSWER,
                            "the configuration ROM of node " + Integer.parseInt(match.group(1))
                                    + " could not be read")),
            takesRoot(
                    "current remote irm is not 1394a-2000 compliant", "the resource manager is old or did not answer"),
            takesRoot(
                    "the root node is not cycle master capable",
                    "the root cannot keep the bus's clock or did not answer"),
            afterDriver(
                    "stopping reset loop for irm sanity",
                    Symptom.RESET_LOOP,
                    "the driver reset the bus again and again to become its manager, then gave up"),
            afterDriver(
                    "impossible ack_complete from node \\d+",
                    Symptom.ERROR,
                    "a request was acknowledged in a way that the standard forbids"),
            afterDriver(
                    "unsolicited response packet received",
                    Symptom.ERROR,
                    "an answer came that nobody was waiting for, probably too late"),
            afterDriver("logged into sbp-2 device", match -> LinuxMessages.DISK_ANSWERS),
            afterDriver("reconnected to sbp-2 device", match -> LinuxMessages.DISK_ANSWERS.countingResets()),
            afterDriver(
                    "error (?:logging into|reconnecting to) sbp-2 device|aborting sbp2 command|failed to reconnect to sbp2 device",
                    match -> LinuxMessages.DISK_FAILED),
            afterDriver("irq_handler: bus reset requested|bus reset interrupt", match -> DriverMessage.RESET_BEGUN),
            routine("\\$rev: |initialized config rom entry|selfid_complete called with successful|resetting bus"
                    + "|intevent: |(?:raw1394: )?/dev/raw1394 device initialized|node " + NODE + ": max speed"
                    + "|driver forced to serialize|try serialize_io|eth\\d+: (?:ieee-1394 )?ipv4 over"));

    private Ieee1394Messages() {}

    private static EntryPattern takesRoot(String regex, String reason) {
        return afterDriver(
                regex,
                match -> DriverMessage.of(Symptom.NODES, reason + ", so the host resets the bus to become root")
                        .withNodes(2)
                        .countingResets());
    }
}
