package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.afterDriver;

import java.util.List;
import java.util.regex.MatchResult;

/** What the ieee1394 stack of Linux up to 2.6.36 prints, other than about self-IDs. */
final class Ieee1394Messages {
    private static final String NODE = "(?:\\d{1,2}-)?(\\d\\d):\\d{4}";
    private static final String IDENTITY = ": (?:id:bus|node)\\[" + NODE + "] guid\\[([0-9a-f]{16})]";
    private static final DriverMessage HOST = Symptom.HOST_FOUND.saying("this" + LinuxMessages.IS_THE_CARD);
    private static final DriverMessage FOUND = Symptom.DEVICE_FOUND.saying("a device answered");
    private static final DriverMessage LEFT = Symptom.DEVICE_LEFT.saying("a device left the bus or stopped answering");

    static final List<EntryPattern> PHRASES = List.of(
            afterDriver("ohci-1394 \\d+\\.\\d+ \\(pci\\)").means(LinuxMessages.ADDED),
            afterDriver("[gs]et phy reg timeout").means(LinuxMessages.NO_PHY),
            afterDriver("runaway loop while stopping context").means(LinuxMessages.NO_REGISTERS),
            afterDriver("unrecoverable error|physical posted write error").means(LinuxMessages.NO_MEMORY_ACCESS),
            afterDriver("host added" + IDENTITY)
                    .means(match -> HOST.about(match.group(2)).withNodes(Integer.parseInt(match.group(1)) + 1)),
            afterDriver("(?:node|device) (?:added|resumed|reactivated)" + IDENTITY)
                    .means(match -> FOUND.about(match.group(2))),
            afterDriver("(?:node|device) (?:suspended|removed|paused)" + IDENTITY)
                    .means(match -> LEFT.about(match.group(2))),
            afterDriver("node changed: " + NODE + " -> " + NODE).means(Ieee1394Messages::renumbered),
            afterDriver("(?:error parsing configrom|configrom quadlet transaction error) for node " + NODE)
                    .means(match -> Symptom.NO_ANSWER.saying("the configuration ROM of node "
                            + Integer.parseInt(match.group(1)) + " could not be read")),
            afterDriver("current remote irm is not 1394a-2000 compliant")
                    .means(takesRoot("the resource manager is old or did not answer")),
            afterDriver("the root node is not cycle master capable")
                    .means(takesRoot("the root cannot keep the bus's clock or did not answer")),
            afterDriver("stopping reset loop for irm sanity")
                    .means(
                            Symptom.RESET_LOOP,
                            "the driver reset the bus again and again to become its manager, then gave up"),
            afterDriver("impossible ack_complete from node \\d+")
                    .means(Symptom.ERROR, "a request was acknowledged in a way that the standard forbids"),
            afterDriver("unsolicited response packet received").means(LinuxMessages.UNSOLICITED),
            afterDriver("logged into sbp-2 device").means(LinuxMessages.DISK_ANSWERS),
            afterDriver("reconnected to sbp-2 device").means(LinuxMessages.DISK_ANSWERS.countingResets()),
            afterDriver("error (?:logging into|reconnecting to) sbp-2 device|aborting sbp2 command"
                            + "|failed to reconnect to sbp2 device")
                    .means(LinuxMessages.DISK_FAILED),
            afterDriver("irq_handler: bus reset requested|bus reset interrupt").means(DriverMessage.RESET_BEGUN),
            afterDriver("\\$rev: |initialized config rom entry|selfid_complete called with successful|resetting bus"
                            + "|intevent: |(?:raw1394: )?/dev/raw1394 device initialized|node " + NODE + ": max speed"
                            + "|driver forced to serialize|try serialize_io|eth\\d+: (?:ieee-1394 )?ipv4 over")
                    .means(DriverMessage.ROUTINE));

    private Ieee1394Messages() {}

    private static DriverMessage renumbered(MatchResult match) {
        int id = Integer.parseInt(match.group(2));
        DriverMessage message =
                (id == 0 ? Symptom.NONE : Symptom.NODES).saying("a node has a new number after a reset");
        return message.withNodes(id + 1).about(match.group(1)).countingResets();
    }

    private static DriverMessage takesRoot(String reason) {
        DriverMessage message = Symptom.NODES.saying(reason + ", so the host resets the bus to become root");
        return message.withNodes(2).countingResets();
    }
}
