package treeid.serial.monitor;

import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Tx;

/**
 * A state with its port roles. S1 stands for all of self-ID after S0, where only the answer to a reset is judged.
 *
 * @param parent the parent port or the contended one, as a set; empty for a root
 * @param retried whether the node has been through T3 since the reset
 */
public record Position(PhyState state, int children, int parent, boolean retried) {
    static Position of(PhyState state) {
        return new Position(state, 0, 0, false);
    }

    Position in(PhyState next) {
        return new Position(next, children, parent, retried);
    }

    Lines drives(int connected) {
        return switch (state) {
            case R0_RESET_START -> Lines.IDLE.with(connected, Tx.BUS_RESET);
            case T1_CHILD_HANDSHAKE, T2_PARENT_HANDSHAKE ->
                Lines.IDLE.with(children, Tx.CHILD_NOTIFY).with(parent, Tx.PARENT_NOTIFY);
            case T3_ROOT_CONTENTION -> Lines.IDLE.with(children, Tx.CHILD_NOTIFY);
            case S1_SELF_ID_GRANT ->
                Lines.IDLE.with(children, Tx.DATA_PREFIX).with(Integer.lowestOneBit(children), Tx.GRANT);
            default -> Lines.IDLE;
        };
    }

    /** The contended port has no role during T3. */
    public PortRole role(int port) {
        return PortRole.of(port, children, state == PhyState.T3_ROOT_CONTENTION ? 0 : parent);
    }
}
