package treeid.tree.diagnosis;

/** One thing that is doubtful about a bus. The text has no capital and no full stop. */
public record BusWarning(Kind kind, String text) {
    public enum Kind {
        OVERRIDDEN,
        TOO_MANY_NODES,
        TOO_MANY_HOPS,
        LONG_CABLE,
        UNSAFE_CABLE,
        UNKNOWN_WAITS,
        SEVERAL_FORCED_ROOTS,
        REVERSED_WAITS,
        CLOCK_OFF
    }
}
