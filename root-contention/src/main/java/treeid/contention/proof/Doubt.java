package treeid.contention.proof;

import treeid.phy.bus.Bus;

/** A part has left what the argument by parts allows. The bus may fail there, or may only be beyond the argument. */
final class Doubt extends RuntimeException {
    final int node;

    /** The clause follows the node's name. */
    Doubt(Bus bus, int node, String clause) {
        super(bus.name(node) + " " + clause, null, false, false);
        this.node = node;
    }
}
