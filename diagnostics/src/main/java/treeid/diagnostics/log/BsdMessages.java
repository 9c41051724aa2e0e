package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.afterDriver;
import static treeid.diagnostics.log.EntryPattern.routine;

import java.util.List;
import java.util.regex.MatchResult;

/** What fwohci and firewire print on FreeBSD, and on the systems that took them over. */
final class BsdMessages {
    /** Later versions name the function that speaks. */
    private static final String FUNCTION = "(?:fw\\w{1,30}: ?)?";

    static final List<EntryPattern> PHRASES = List.of(
            afterDriver("ohci version \\d+\\.\\d+", Symptom.CARD_ADDED, LinuxMessages.ADDED),
            afterDriver("(\\d{1,2}) nodes, maxhop <= \\d+", match -> nodes(Integer.parseInt(match.group(1)))),
            afterDriver(
                    "new s\\d{3,4} device id:([0-9a-f]{16})",
                    match -> DriverMessage.of(Symptom.DEVICE_FOUND, "a device answered")
                            .about(match.group(1))),
            afterDriver(
                    FUNCTION + "removing missing device id:([0-9a-f]{16})",
                    match -> DriverMessage.of(Symptom.DEVICE_LEFT, "a device has left the bus")
                            .about(match.group(1))),
            // The first form is that of FreeBSD 5.
            afterDriver("bus_explore node=(\\d{1,2}) addr=0x[0-9a-f]+ resp=\\d+", BsdMessages::unread),
            afterDriver(
                    FUNCTION
                            + "node ?(\\d{1,2})(?:: (?:explore_read_quads failure|error reading|wrong bus info len|invalid bus name)|, err = \\d+)",
                    BsdMessages::unread),
            afterDriver("txd err= ?\\w{1,2} miss ack", Symptom.NO_ANSWER, "a request was not acknowledged"),
            afterDriver(
                    "txd err= ?\\w{1,2}\\b|split transaction timeout|bus manager election failed|isochronous (?:transmit|receive) err",
                    Symptom.ERROR,
                    "a request failed"),
            afterDriver(
                    "sid error|invalid sid len|" + FUNCTION + "error invalid self-id packet",
                    match -> DriverMessage.of(
                                    Symptom.BAD_SELF_IDS, "the card flagged an error while it received the self-IDs")
                            .countingResets()),
            afterDriver(FUNCTION + "bus reset failure", match -> ErrorLines.OVERLAP),
            afterDriver(
                    "too many cycles? lost",
                    Symptom.ERROR,
                    "no node keeps the bus's clock, so no audio or video can stream"),
            afterDriver("fwphy_rddata: failed", Symptom.CARD_FAULT, LinuxMessages.NO_PHY),
            afterDriver(
                    "device physically ejected|invalid ohci version", Symptom.CARD_FAULT, LinuxMessages.NO_REGISTERS),
            afterDriver("posted write error", Symptom.CARD_FAULT, LinuxMessages.NO_MEMORY_ACCESS),
            afterDriver(
                    "could not map memory|fwohci_init failed|probe_and_attach failed",
                    Symptom.CARD_FAULT,
                    LinuxMessages.NO_START),
            afterDriver(
                    "could not (?:allocate|setup) irq|invalid irq",
                    Symptom.CARD_FAULT,
                    "the card has no working interrupt"),
            afterDriver(FUNCTION + "node_id=0x", match -> DriverMessage.RESET_ENDED),
            afterDriver(FUNCTION + "bus reset(?! [a-z]{2,12}(?: |$))", match -> DriverMessage.RESET_BEGUN),
            routine("<[^>]{1,80}> (?:mem|port|on) |no\\. of isochronous channels|eui64 "
                    + "|phy 1394a? (?:available|only)|link s\\d+, max_rec|initiate bus reset|bus manager \\d"
                    + "|\\[(?:mpsafe|giant-locked|filter|ithread)]"));

    private BsdMessages() {}

    private static DriverMessage unread(MatchResult match) {
        return DriverMessage.of(
                Symptom.NO_ANSWER, "node " + match.group(1) + " did not answer a request for its configuration ROM");
    }

    private static DriverMessage nodes(int count) {
        return (count == 1
                        ? DriverMessage.of(Symptom.ALONE, "the card is the only node")
                        : DriverMessage.of(Symptom.NODES, "the bus has " + count + " nodes, of which the card is one"))
                .withNodes(count)
                .countingResets();
    }
}
