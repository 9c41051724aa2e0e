package treeid.contention.proof;

/** How the first reset begins. */
public enum Start {
    /** Any nodes start it, each at any time before the reset reaches it. */
    ANY,

    /** As in a run: the bus's initiators at power-up, which are all nodes if it names none. */
    TOGETHER
}
