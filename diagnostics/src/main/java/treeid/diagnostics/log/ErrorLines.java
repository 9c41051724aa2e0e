package treeid.diagnostics.log;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;

/** The errors that the Linux drivers print about self-IDs, each with what it means. */
final class ErrorLines {
    private static final String WORD = "(?:0x)?([0-9a-f]{1,8})";
    private static final String CABLE = "; try another cable or port, then one device at a time";

    static final DriverMessage OVERLAP = DriverMessage.of(
                    Symptom.RESETS_OVERLAP,
                    "a new reset began while the driver read the last; many of these are a storm of resets")
            .countingResets();
    static final DriverMessage SPURIOUS = DriverMessage.of(
                    Symptom.GAPS_MAY_DIFFER,
                    "a cycle start ran into the self-IDs: the root took the bus for idle too early, as it does when its gap count is smaller than another node's")
            .countingResets();

    static final List<EntryPattern> PHRASES = List.of(
            EntryPattern.of(
                    "self",
                    "selfid is inconsistent \\[" + WORD + "/" + WORD + "]",
                    match -> DriverMessage.of(Symptom.BAD_SELF_IDS, badInverse(match))),
            EntryPattern.of(
                    "self",
                    "inconsistent selfid " + WORD + "/(?:0x)?([0-9a-f]{8})",
                    match -> DriverMessage.of(Symptom.BAD_SELF_IDS, badInverse(match))),
            worded("self", "bad self id \\d+/\\d+ \\(" + WORD + " != ~" + WORD + "\\)", ErrorLines::badInverse),
            fixed(
                    "self",
                    "inconsistent self ids",
                    "a packet was not followed by its inverse, so it was damaged on its way" + CABLE),
            fixed(
                    "self",
                    "no self ids",
                    "the reset ended with an empty buffer: even the controller's own packet is missing"),
            ending("self", "ignoring spurious self ids", SPURIOUS),
            fixed(
                    "self",
                    "self id receive error|error in reception of selfid packets|too many errors on selfid",
                    "the controller flagged an error while it received the packets" + CABLE),
            ending(
                    "self",
                    "selfid received outside of bus reset sequence|selfid received, but nodeid invalid",
                    DriverMessage.of(
                                    Symptom.RESETS_OVERLAP,
                                    "packets came when the controller expected none, usually because a new reset had begun")
                            .countingResets()),
            worded(
                    "mismatch",
                    "phy id mismatch in self id: (\\d{1,3}) != (\\d{1,3})",
                    match -> outOfOrder(match.group(1), match.group(2))),
            worded(
                    "self",
                    "selfids failed monotony check with (\\d{1,3})\\b(?!/)",
                    match -> "phy IDs must count up from 0, but a packet says " + match.group(1)
                            + ": one was lost or damaged, or the driver read its bytes in the wrong order"),
            fixed(
                    "self",
                    "selfids failed monotony check with \\d+/\\d+(?![/\\d])|inconsistent extended self ids",
                    "the extended packets of a node with more than three ports are missing or out of order"),
            fixed(
                    "self",
                    "selfids failed root check",
                    "the last packet must be the root's, but it has a parent port or no packet was good: the root's packet was lost or damaged"),
            fixed("self", "error in selfid stage", "the driver refused the set and resets the bus to try again"),
            ending(
                    "reset",
                    "stopping out-of-control reset loop",
                    DriverMessage.of(
                            Symptom.RESET_LOOP, "a storm of resets: no set was good, and the driver gave up" + CABLE)),
            worded(
                    "inconsistency",
                    "parent port inconsistency for node (\\d{1,3}): parent_count=(\\d{1,3})",
                    ErrorLines::parentPorts),
            fixed(
                    "topology",
                    "topology stack underflow",
                    "a node has more child ports than nodes were heard before it: a child's packet was lost"),
            fixed(
                    "topology",
                    "topology build failed",
                    "the packets make no tree, so the driver sees no devices; a line near this one says why"),
            ending(
                    "generations",
                    "skipped bus generations",
                    DriverMessage.of(
                                    Symptom.RESETS_OVERLAP,
                                    "resets came faster than the driver read them, or it refused a set; it finds all devices anew")
                            .countingResets()),
            ending("reset", "recursive bus reset detected|node id not valid, new bus reset in progress", OVERLAP),
            ending(
                    "malconfigured",
                    "malconfigured bus",
                    DriverMessage.of(
                            Symptom.TOO_MANY_NODES, "the controller got phy ID 63: the bus has more than 63 nodes")));

    private ErrorLines() {}

    private static EntryPattern fixed(String keyword, String regex, String explanation) {
        return worded(keyword, regex, match -> explanation);
    }

    private static EntryPattern worded(String keyword, String regex, Function<MatchResult, String> explanation) {
        return EntryPattern.of(
                keyword,
                regex,
                match -> DriverMessage.of(Symptom.BAD_SELF_IDS, explanation.apply(match))
                        .countingResets()
                        .endingSet());
    }

    private static EntryPattern ending(String keyword, String regex, DriverMessage message) {
        return EntryPattern.of(keyword, regex, match -> message.endingSet());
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
