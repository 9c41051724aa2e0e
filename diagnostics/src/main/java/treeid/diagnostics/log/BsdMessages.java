package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.afterDriver;
import static treeid.diagnostics.log.EntryPattern.anywhere;

import java.util.List;
import java.util.regex.MatchResult;

/** What fwohci and firewire print on FreeBSD, and on the systems that took them over. */
final class BsdMessages {
    /** Later versions name the function that speaks. */
    private static final String FUNCTION = "(?:fw\\w{1,30}: ?)?";

    private static final DriverMessage FOUND = Symptom.DEVICE_FOUND.saying("a device answered");
    private static final DriverMessage LEFT = Symptom.DEVICE_LEFT.saying("a device has left the bus");

    static final List<EntryPattern> PHRASES = List.of(
            anywhere("<<boot>>", "---<<boot>>---").means(new LogEntry.Boot()),
            afterDriver("ohci version \\d+\\.\\d+").means(LinuxMessages.ADDED),
            afterDriver("(\\d{1,2}) nodes, maxhop <= \\d+").means(BsdMessages::nodes),
            afterDriver("new s\\d{3,4} device id:([0-9a-f]{16})").means(match -> FOUND.about(match.group(1))),
            afterDriver(FUNCTION + "removing missing device id:([0-9a-f]{16})")
                    .means(match -> LEFT.about(match.group(1))),
            // The first form is that of FreeBSD 5.
            afterDriver("bus_explore node=(\\d{1,2}) addr=0x[0-9a-f]+ resp=\\d+")
                    .means(BsdMessages::unread),
            afterDriver(FUNCTION + "node ?(\\d{1,2})(?:: (?:explore_read_quads failure|error reading"
                            + "|wrong bus info len|invalid bus name)|, err = \\d+)")
                    .means(BsdMessages::unread),
            afterDriver("txd err= ?\\w{1,2} miss ack").means(Symptom.NO_ANSWER, "a request was not acknowledged"),
            afterDriver("txd err= ?\\w{1,2}\\b|split transaction timeout|bus manager election failed"
                            + "|isochronous (?:transmit|receive) err")
                    .means(Symptom.ERROR, "a request failed"),
            afterDriver("sid error|invalid sid len|" + FUNCTION + "error invalid self-id packet")
                    .means(Symptom.BAD_SELF_IDS
                            .saying("the card flagged an error while it received the self-IDs")
                            .countingResets()),
            afterDriver(FUNCTION + "bus reset failure").means(ErrorLines.OVERLAP),
            afterDriver("too many cycles? lost")
                    .means(Symptom.ERROR, "no node keeps the bus's clock, so no audio or video can stream"),
            afterDriver("fwphy_rddata: failed").means(LinuxMessages.NO_PHY),
            afterDriver("device physically ejected|invalid ohci version").means(LinuxMessages.NO_REGISTERS),
            afterDriver("posted write error").means(LinuxMessages.NO_MEMORY_ACCESS),
            afterDriver("could not map memory|fwohci_init failed|probe_and_attach failed")
                    .means(LinuxMessages.NO_START),
            afterDriver("could not (?:allocate|setup) irq|invalid irq")
                    .means(Symptom.CARD_FAULT, "the card has no working interrupt"),
            afterDriver(FUNCTION + "node_id=0x").means(DriverMessage.RESET_ENDED),
            afterDriver(FUNCTION + "bus reset(?! [a-z]{2,12}(?: |$))").means(DriverMessage.RESET_BEGUN),
            afterDriver("<[^>]{1,80}> (?:mem|port|on) |no\\. of isochronous channels|eui64 "
                            + "|phy 1394a? (?:available|only)|link s\\d+, max_rec|initiate bus reset|bus manager \\d"
                            + "|\\[(?:mpsafe|giant-locked|filter|ithread)]")
                    .means(DriverMessage.ROUTINE));

    private BsdMessages() {}

    private static DriverMessage unread(MatchResult match) {
        return Symptom.NO_ANSWER.saying(
                "node " + match.group(1) + " did not answer a request for its configuration ROM");
    }

    private static DriverMessage nodes(MatchResult match) {
        int count = Integer.parseInt(match.group(1));
        DriverMessage message = count == 1
                ? Symptom.ALONE.saying("the card is the only node")
                : Symptom.NODES.saying("the bus has " + count + " nodes, of which the card is one");
        return message.withNodes(count).countingResets();
    }
}
