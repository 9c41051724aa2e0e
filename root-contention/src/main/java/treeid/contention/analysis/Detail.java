package treeid.contention.analysis;

/** A model's level of abstraction. */
public enum Detail {
    /** Two nodes and the signals on two wires. */
    FULL,
    /** Two coins and one clock. It cannot show a failure. */
    ABSTRACT
}
