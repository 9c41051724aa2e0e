package treeid.phy;

/** The states of the arbitration state machine, under the standard's names. Later versions may add to them. */
public enum PhyState {
    A0_IDLE("idle", Phase.ARBITRATION),
    R0_RESET_START("reset start", Phase.RESET),
    R1_RESET_WAIT("reset wait", Phase.RESET),
    T0_TREE_ID_START("tree-ID start", Phase.TREE_IDENTIFY),
    T1_CHILD_HANDSHAKE("child handshake", Phase.TREE_IDENTIFY),
    T2_PARENT_HANDSHAKE("parent handshake", Phase.TREE_IDENTIFY),
    T3_ROOT_CONTENTION("root contention", Phase.TREE_IDENTIFY),
    S0_SELF_ID_START("self-ID start", Phase.SELF_IDENTIFY),
    S1_SELF_ID_GRANT("self-ID grant", Phase.SELF_IDENTIFY),
    S2_SELF_ID_RECEIVE("self-ID receive", Phase.SELF_IDENTIFY),
    S3_SEND_SPEED("send speed", Phase.SELF_IDENTIFY),
    S4_SELF_ID_TRANSMIT("self-ID transmit", Phase.SELF_IDENTIFY),
    RX_RECEIVE("receive", Phase.ARBITRATION),
    A1_REQUEST("request", Phase.ARBITRATION),
    A2_GRANT("grant", Phase.ARBITRATION),
    TX_TRANSMIT("transmit", Phase.ARBITRATION);

    /** The standard's four state diagrams, in the order in which a bus passes through them. */
    public enum Phase {
        RESET,
        TREE_IDENTIFY,
        SELF_IDENTIFY,
        /** Normal arbitration. Its idle state is also where a node waits for its first reset. */
        ARBITRATION
    }

    private final String title;
    private final Phase phase;

    PhyState(String title, Phase phase) {
        this.title = title;
        this.phase = phase;
    }

    public Phase phase() {
        return phase;
    }

    /** Whether this is S0 or a state that can only follow it. Idle may come before a reset or after self-ID. */
    public boolean followsTreeIdentify() {
        return phase == Phase.SELF_IDENTIFY || (phase == Phase.ARBITRATION && this != A0_IDLE);
    }

    /** The short name, such as {@code T3}. */
    public String code() {
        return name().substring(0, 2);
    }

    /** The name in words, such as {@code root contention}. */
    public String title() {
        return title;
    }
}
