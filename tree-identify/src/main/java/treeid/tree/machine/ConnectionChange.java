package treeid.tree.machine;

import treeid.phy.Edition;
import treeid.phy.Ports;

/**
 * Ref: IEEE 1394a, connection and disconnection. On a bus that is up, a 1394a node answers a new cable or the loss of a
 * child with a short reset, for which it must win the bus. Every other change is a long reset at once.
 */
final class ConnectionChange {
    private ConnectionChange() {}

    /** Takes note of the cables that came or went, and says whether that calls for a long reset now. */
    static boolean take(PhyRegisters registers, Ports ports) {
        int tree = registers.parentMask | registers.childMask;
        int lost = (tree | registers.newMask) & ~ports.connected();
        int added = ports.connected() & ~tree & ~registers.newMask;
        int toAnswer = lost | (added & ~registers.peerFirstMask);
        boolean parentLost = (lost & registers.parentMask) != 0;
        registers.peerFirstMask = 0;
        // With nothing lost or added, a cable went and came back between two edges.
        if (!mayWait(registers) || parentLost || (lost | added) == 0 || (tree == 0 && toAnswer != 0)) return true;
        registers.childMask &= ~lost;
        registers.newMask = (registers.newMask | added) & ~lost;
        registers.isbr |= toAnswer != 0;
        return false;
    }

    /** Whether it is a 1394a node on a bus that is up. Any other resets as soon as it notices a change. */
    private static boolean mayWait(PhyRegisters registers) {
        return registers.node.edition() == Edition.IEEE_1394A && registers.selfIdComplete;
    }

    /** See {@link PhyStateMachine#resetDetects}. A lone node waits longer, so that a bus goes first. */
    static int resetDetects(PhyRegisters registers) {
        if (!mayWait(registers)) return 0;
        return (registers.parentMask | registers.childMask) == 0 ? 7 : 3;
    }
}
