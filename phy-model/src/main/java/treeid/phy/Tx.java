package treeid.phy;

import static treeid.phy.Level.ONE;
import static treeid.phy.Level.Z;
import static treeid.phy.Level.ZERO;

/** The nine line states that a port can drive on (TPA, TPB). Ref: IEEE 1394, arbitration line states transmitted. */
public enum Tx {
    IDLE(Z, Z),
    GRANT(Z, ZERO),
    DISABLE_NOTIFY(Z, ONE),
    PARENT_NOTIFY(ZERO, Z),
    SUSPEND(ZERO, ZERO),
    DATA_PREFIX(ZERO, ONE),
    CHILD_NOTIFY(ONE, Z),
    DATA_END(ONE, ZERO),
    BUS_RESET(ONE, ONE);

    private static final Tx[] ALL = values();

    private final Level tpa;
    private final Level tpb;
    final long tpaPlanes;
    final long tpbPlanes;

    Tx(Level tpa, Level tpb) {
        this.tpa = tpa;
        this.tpb = tpb;
        tpaPlanes = tpa.planes;
        tpbPlanes = tpb.planes;
    }

    /** The constants stand in the order of their levels. */
    @SuppressWarnings("EnumOrdinal")
    public static Tx of(Level tpa, Level tpb) {
        return ALL[3 * tpa.ordinal() + tpb.ordinal()];
    }

    public Level tpa() {
        return tpa;
    }

    public Level tpb() {
        return tpb;
    }

    /** What a port that drives this senses once the peer's drive arrives. The cable crosses TPA with TPB. */
    public Rx against(Tx peer) {
        return Rx.of(tpa.stronger(peer.tpb), tpb.stronger(peer.tpa));
    }

    public String standardName() {
        return this == IDLE || this == BUS_RESET ? name() : "TX_" + name();
    }
}
