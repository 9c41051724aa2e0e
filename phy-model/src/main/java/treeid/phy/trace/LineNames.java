package treeid.phy.trace;

import java.util.HexFormat;
import treeid.phy.PortRole;
import treeid.phy.Rx;
import treeid.phy.Tx;
import treeid.phy.engine.Snapshot;

/**
 * Names for what a port drives and senses. The standard gives one code several meanings, and tree identify passes
 * through three codes that it names only for other phases. Those get names here without the RX_ prefix.
 */
public final class LineNames {
    private LineNames() {}

    /**
     * The standard's name, or else {@code OWN_PARENT_NOTIFY} (0Z: the port's own drive, not yet answered),
     * {@code NOTIFY_OVERLAP} (10: the parent has answered and the child still notifies) or {@code PEER_CHILD_NOTIFY}
     * (Z1: this port has let go and the parent still answers).
     */
    public static String sensed(Snapshot node, int port) {
        return sensed(node, node, port);
    }

    /** What made a node act: the peer's new drive against the port's own old one. */
    public static String sensed(Snapshot before, Snapshot after, int port) {
        Tx driven = before.port(port).driven();
        Tx heard = after.port(port).heard();
        PortRole role = before.port(port).role();
        Rx sensed = driven.against(heard);
        if (sensed == Rx.SELF_ID_GRANT && driven == Tx.PARENT_NOTIFY) return "OWN_PARENT_NOTIFY";
        if (sensed == Rx.DATA_PREFIX && driven == Tx.CHILD_NOTIFY && heard == Tx.PARENT_NOTIFY) {
            return "NOTIFY_OVERLAP";
        }
        // Arbitration's request and grant share one code, which only the port's role tells apart.
        if (heard == Tx.GRANT && driven == Tx.GRANT) return "RX_GRANT";
        if (heard == Tx.GRANT && sensed == Rx.SELF_ID_GRANT && role == PortRole.CHILD) return "RX_REQUEST";

        // In self-ID a port that is not being answered senses only itself.
        boolean identDone = driven == Tx.CHILD_NOTIFY && role == PortRole.PARENT;
        boolean announcing = driven == Tx.GRANT || driven == Tx.DATA_PREFIX || driven == Tx.DATA_END || identDone;
        if (announcing && sensed == driven.against(Tx.IDLE))
            return "OWN_" + driven(driven, role).substring("TX_".length());
        if (sensed == Rx.PARENT_HANDSHAKE && heard == Tx.DATA_END) return "RX_DATA_END";
        // Only a child reports that it is identified.
        if (sensed == Rx.IDENT_DONE && role != PortRole.CHILD) return "PEER_CHILD_NOTIFY";
        return sensed.standardName();
    }

    /** The standard's name. */
    public static String driven(Snapshot node, int port) {
        return driven(node.port(port).driven(), node.port(port).role());
    }

    private static String driven(Tx driven, PortRole role) {
        if (driven == Tx.GRANT && role == PortRole.PARENT) return "TX_REQUEST";
        return driven == Tx.CHILD_NOTIFY && role == PortRole.PARENT ? "TX_IDENT_DONE" : driven.standardName();
    }

    /** A packet's quadlet in hexadecimal, without its inverse. */
    public static String quadlet(long packet) {
        return HexFormat.of().toHexDigits((int) (packet >>> Integer.SIZE));
    }
}
