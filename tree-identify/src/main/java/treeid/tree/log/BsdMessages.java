package treeid.tree.log;

import static treeid.tree.log.EntryPattern.afterDriver;
import static treeid.tree.log.EntryPattern.routine;

import java.util.List;

/** What fwohci and firewire print on FreeBSD, and on the systems that took them over. */
final class BsdMessages {
    /** Later versions name the function that speaks. */
    private static final String FUNCTION = "(?:fw\\w{1,30}: ?)?";

    static final List<EntryPattern> PHRASES = List.of(
            afterDriver("ohci version \\d+\\.\\d+", Sign.CARD_ADDED, LinuxMessages.ADDED),
            afterDriver("(\\d{1,2}) nodes, maxhop <= \\d+", match -> nodes(Integer.parseInt(match.group(1)))),
            afterDriver(
                    "new s\\d{3,4} device id:([0-9a-f]{16})",
                    match -> Message.of(Sign.DEVICE_FOUND, "a device answered").about(match.group(1))),
            afterDriver(
                    "bus_explore node=(\\d{1,2}) addr=0x[0-9a-f]+ resp=\\d+",
                    match -> Message.of(
                            Sign.NO_ANSWER,
                            "node " + match.group(1) + " did not answer a request for its configuration ROM")),
            afterDriver("txd err= ?\\w{1,2} miss ack", Sign.NO_ANSWER, "a request was not acknowledged"),
            afterDriver("txd err= ?\\w{1,2}\\b|split transaction timeout", Sign.ERROR, "a request failed"),
            afterDriver(
                    "sid error|invalid sid len",
                    match -> Message.of(Sign.BAD_SELF_IDS, "the card flagged an error while it received the self-IDs")
                            .countingResets()),
            afterDriver(FUNCTION + "bus reset failure", match -> ErrorLines.OVERLAP),
            afterDriver(
                    "too many cycles? lost",
                    Sign.ERROR,
                    "no node keeps the bus's clock, so no audio or video can stream"),
            afterDriver("phy read failed", Sign.CARD_FAULT, LinuxMessages.NO_PHY),
            afterDriver("device physically ejected|invalid ohci version", Sign.CARD_FAULT, LinuxMessages.NO_REGISTERS),
            afterDriver("posted write error", Sign.CARD_FAULT, LinuxMessages.NO_MEMORY_ACCESS),
            afterDriver(
                    "could not (?:map memory|allocate irq|setup irq)|fwohci_init failed",
                    Sign.CARD_FAULT,
                    LinuxMessages.NO_START),
            afterDriver(FUNCTION + "bus reset(?! [a-z]{2,12}(?: |$))", match -> Message.ROUTINE.countingResets()),
            routine(FUNCTION + "node_id=0x|<[^>]{1,80}> (?:mem|port|on) |no\\. of isochronous channels|eui64 "
                    + "|phy 1394a? (?:available|only)|link s\\d+, max_rec|initiate bus reset|bus manager \\d"
                    + "|\\[(?:mpsafe|giant-locked|filter|ithread)]"));

    private BsdMessages() {}

    private static Message nodes(int count) {
        return (count == 1
                        ? Message.of(Sign.ALONE, "the card is the only node")
                        : Message.of(Sign.NODES, "the bus has " + count + " nodes, of which the card is one"))
                .withNodes(count)
                .countingResets();
    }
}
