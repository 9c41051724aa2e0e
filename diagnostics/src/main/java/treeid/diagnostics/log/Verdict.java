package treeid.diagnostics.log;

/**
 * What a log says of its bus, for someone whose device is not found.
 *
 * @param nextStep what to do; commands to type follow on lines of their own, indented
 */
public record Verdict(Kind kind, String text, String nextStep) {
    /** From the one that most needs attention. */
    public enum Kind {
        CARD_FAULT,
        RESET_UNFINISHED,
        RESET_STORM,
        OUTSIDE_LIMITS,
        BROKEN_SELF_IDS,
        GAP_MISMATCH,
        DEVICE_SILENT,
        DEVICE_UNSTABLE,
        UNCLEAR,
        HEALTHY,
        HOST_ALONE
    }

    Verdict adding(String sentence) {
        return new Verdict(kind, text + " " + sentence, nextStep);
    }
}
