package treeid.phy;

import static treeid.phy.Level.ONE;
import static treeid.phy.Level.Z;
import static treeid.phy.Level.ZERO;

/**
 * The nine line states that a port can sense on (TPA, TPB): its own drive mixed with its peer's. Ref: IEEE 1394,
 * arbitration line states received.
 */
public enum Rx {
    IDLE(Z, Z),
    PARENT_NOTIFY(Z, ZERO),
    IDENT_DONE(Z, ONE),
    SELF_ID_GRANT(ZERO, Z),
    ROOT_CONTENTION(ZERO, ZERO),
    PARENT_HANDSHAKE(ZERO, ONE),
    CHILD_HANDSHAKE(ONE, Z),
    DATA_PREFIX(ONE, ZERO),
    BUS_RESET(ONE, ONE);

    private static final Rx[] ALL = values();

    private final Level tpa;
    private final Level tpb;
    final long tpaPlanes;
    final long tpbPlanes;

    Rx(Level tpa, Level tpb) {
        this.tpa = tpa;
        this.tpb = tpb;
        tpaPlanes = tpa.planes;
        tpbPlanes = tpb.planes;
    }

    /** The constants stand in the order of their levels. */
    @SuppressWarnings("EnumOrdinal")
    public static Rx of(Level tpa, Level tpb) {
        return ALL[3 * tpa.ordinal() + tpb.ordinal()];
    }

    public Level tpa() {
        return tpa;
    }

    public Level tpb() {
        return tpb;
    }

    public String standardName() {
        return this == IDLE || this == BUS_RESET ? name() : "RX_" + name();
    }
}
