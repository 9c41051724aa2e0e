package treeid.diagnostics.log;

import static treeid.diagnostics.log.EntryPattern.anywhere;

import java.util.List;
import java.util.regex.MatchResult;

/** The errors that the Linux drivers print about self-IDs, each with what it means. */
final class ErrorLines {
    private static final String WORD = "(?:0x)?([0-9a-f]{1,8})";
    private static final String CABLE = "; try another cable or port, then one device at a time";

    static final DriverMessage OVERLAP =
            overlap("a new reset began while the driver read the last; many of these are a storm of resets");
    private static final DriverMessage UNEXPECTED =
            overlap("packets came when the controller expected none, usually because a new reset had begun");
    private static final DriverMessage SKIPPED =
            overlap("resets came faster than the driver read them, or it refused a set; it finds all devices anew");
    static final DriverMessage SPURIOUS = Symptom.GAPS_MAY_DIFFER
            .saying("a cycle start ran into the self-IDs: the root took the bus for idle too early,"
                    + " as it does when its gap count is smaller than another node's")
            .countingResets();

    static final List<EntryPattern> PHRASES = List.of(
            anywhere("self", "selfid is inconsistent \\[" + WORD + "/" + WORD + "]")
                    .means(match -> Symptom.BAD_SELF_IDS.saying(badInverse(match))),
            anywhere("self", "inconsistent selfid " + WORD + "/(?:0x)?([0-9a-f]{8})")
                    .means(match -> Symptom.BAD_SELF_IDS.saying(badInverse(match))),
            anywhere("self", "bad self id \\d+/\\d+ \\(" + WORD + " != ~" + WORD + "\\)")
                    .means(match -> refusal(badInverse(match))),
            anywhere("self", "inconsistent self ids")
                    .means(refusal("a packet was not followed by its inverse, so it was damaged on its way" + CABLE)),
            anywhere("self", "no self ids")
                    .means(refusal(
                            "the reset ended with an empty buffer: even the controller's own packet is missing")),
            anywhere("self", "ignoring spurious self ids").means(SPURIOUS.endingSet()),
            anywhere("self", "self id receive error|error in reception of selfid packets|too many errors on selfid")
                    .means(refusal("the controller flagged an error while it received the packets" + CABLE)),
            anywhere("self", "selfid received outside of bus reset sequence|selfid received, but nodeid invalid")
                    .means(UNEXPECTED.endingSet()),
            anywhere("mismatch", "phy id mismatch in self id: (\\d{1,3}) != (\\d{1,3})")
                    .means(match -> refusal(outOfOrder(match.group(1), match.group(2)))),
            anywhere("self", "selfids failed monotony check with (\\d{1,3})\\b(?!/)")
                    .means(match -> refusal("phy IDs must count up from 0, but a packet says " + match.group(1)
                            + ": one was lost or damaged, or the driver read its bytes in the wrong order")),
            anywhere("self", "selfids failed monotony check with \\d+/\\d+(?![/\\d])|inconsistent extended self ids")
                    .means(refusal(
                            "the extended packets of a node with more than three ports are missing or out of order")),
            anywhere("self", "selfids failed root check")
                    .means(refusal("the last packet must be the root's, but it has a parent port or no packet was good:"
                            + " the root's packet was lost or damaged")),
            anywhere("self", "error in selfid stage")
                    .means(refusal("the driver refused the set and resets the bus to try again")),
            anywhere("reset", "stopping out-of-control reset loop")
                    .means(Symptom.RESET_LOOP
                            .saying("a storm of resets: no set was good, and the driver gave up" + CABLE)
                            .endingSet()),
            anywhere("inconsistency", "parent port inconsistency for node (\\d{1,3}): parent_count=(\\d{1,3})")
                    .means(match -> refusal(parentPorts(match))),
            anywhere("topology", "topology stack underflow")
                    .means(refusal(
                            "a node has more child ports than nodes were heard before it: a child's packet was lost")),
            anywhere("topology", "topology build failed")
                    .means(refusal(
                            "the packets make no tree, so the driver sees no devices; a line near this one says why")),
            anywhere("generations", "skipped bus generations").means(SKIPPED.endingSet()),
            anywhere("reset", "recursive bus reset detected|node id not valid, new bus reset in progress")
                    .means(OVERLAP.endingSet()),
            anywhere("malconfigured", "malconfigured bus")
                    .means(Symptom.TOO_MANY_NODES
                            .saying("the controller got phy ID 63: the bus has more than 63 nodes")
                            .endingSet()));

    private ErrorLines() {}

    private static DriverMessage refusal(String explanation) {
        return Symptom.BAD_SELF_IDS.saying(explanation).countingResets().endingSet();
    }

    private static DriverMessage overlap(String explanation) {
        return Symptom.RESETS_OVERLAP.saying(explanation).countingResets();
    }

    private static String badInverse(MatchResult match) {
        return SelfIdChecks.badInverse(
                        Integer.parseUnsignedInt(match.group(1), 16), Integer.parseUnsignedInt(match.group(2), 16))
                + CABLE;
    }

    private static String outOfOrder(String expected, String found) {
        boolean skipped = Integer.parseInt(found) > Integer.parseInt(expected);
        return "a packet from phy " + found + " came where phy " + expected + " was due, so "
                + (skipped
                        ? "the packet of phy " + expected + " is missing"
                        : "two nodes took one ID or a packet was damaged");
    }

    private static String parentPorts(MatchResult match) {
        String node = "phy " + match.group(1);
        return switch (match.group(2)) {
            case "0" -> node + " has no parent port, as only the root may, yet other packets follow it";
            case "1" -> node + " was heard last but has a parent, so the root's packet is missing" + CABLE;
            default -> node + " claims " + match.group(2) + " parents: its packet was damaged or its PHY is faulty";
        };
    }
}
