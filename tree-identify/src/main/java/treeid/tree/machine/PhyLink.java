package treeid.tree.machine;

import java.util.List;
import java.util.OptionalInt;
import treeid.phy.Edition;
import treeid.phy.engine.Engine;
import treeid.support.InputException;
import treeid.tree.selfid.ConfigPacket;
import treeid.tree.selfid.SelfId;

/** All that a node's software can see and do: its PHY's self-IDs, its registers, and sending a PHY packet. */
public final class PhyLink {
    private final Engine engine;
    private final int node;
    private final PhyStateMachine phy;
    private final PhyRegisters registers;

    public PhyLink(Engine engine, int node) {
        this.engine = engine;
        this.node = node;
        if (!(engine.phy(node) instanceof PhyStateMachine standard))
            throw new InputException("actions and managers need the standard PHY in every node");
        phy = standard;
        registers = standard.linkRegisters();
    }

    /** Whether self-ID is over, and nothing that was asked of the PHY is outstanding. */
    public boolean ready() {
        return registers.selfIdComplete && !registers.ibr && !registers.wantsBus();
    }

    /** Counts the resets that the PHY has reported. */
    public int generation() {
        return registers.resets;
    }

    public OptionalInt phyId() {
        return phy.phyId();
    }

    /** Of each node, by rising phy ID. */
    public List<SelfId> selfIds() {
        return SelfId.decodeAll(phy.selfIds());
    }

    public void send(ConfigPacket packet) {
        engine.wake(node);
        registers.quadletToSend = packet.quadlet();
    }

    /** IBR shares its register with the gap count, so setting it writes the count back. */
    public void setIbr() {
        engine.wake(node);
        registers.ibr = registers.keepsGapCount = true;
    }

    public boolean hasIsbr() {
        return registers.node.edition() == Edition.IEEE_1394A;
    }

    public void setIsbr() {
        engine.wake(node);
        registers.isbr = true;
    }
}
