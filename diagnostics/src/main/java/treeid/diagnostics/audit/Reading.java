package treeid.diagnostics.audit;

import treeid.phy.Tx;

/** What a pair shows. */
enum Reading {
    Z,
    ZERO,
    ONE,
    /** It changes too fast to settle, as in a packet. */
    TOGGLING,
    /** The recording does not say. */
    UNKNOWN;

    /** The drive of tree identify that puts this on a port's TPA. */
    Tx drive() {
        return switch (this) {
            case Z -> Tx.IDLE;
            case ZERO -> Tx.PARENT_NOTIFY;
            case ONE -> Tx.CHILD_NOTIFY;
            case TOGGLING, UNKNOWN -> throw new IllegalStateException(this + " is no drive");
        };
    }
}
