package treeid.diagnostics.log;

/** One thing that is wrong with a set of self-IDs. The kinds are those that the verdict tells apart. */
public record Problem(Kind kind, String text) {
    public enum Kind {
        BEYOND_LIMITS,
        SWAPPED_BYTES,
        OTHER
    }

    static Problem other(String text) {
        return new Problem(Kind.OTHER, text);
    }
}
