package treeid.contention.proof;

/** How a bus is proved. */
public enum ProofMethod {
    /** The whole search for a small bus, and the parts for any other. */
    AUTO,

    /** All nodes at once. Its figures are exact, but it grows seven or eight times with each node. */
    WHOLE,

    /** One or two nodes at a time, with stand-ins for the rest. Its bounds hold, but may not be reached. */
    PARTS
}
