package treeid.tree;

import java.util.List;
import java.util.OptionalInt;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.engine.Engine;

/** All that a node's software can see and do: its PHY's self-IDs, its registers, and sending a PHY packet. */
final class PhyLink {
    private final Engine engine;
    private final int node;
    private final StandardPhy phy;

    PhyLink(Engine engine, int node) {
        this.engine = engine;
        this.node = node;
        if (!(engine.phy(node) instanceof StandardPhy standard))
            throw new InputException("actions and managers need the standard PHY in every node");
        phy = standard;
        phy.enableArbitration();
    }

    private ArbitrationRegisters registers() {
        return phy.linkRegisters();
    }

    /** Whether self-ID is over, and nothing that was asked of the PHY is outstanding. */
    boolean ready() {
        return registers().selfIdComplete && !registers().ibr && !registers().wantsBus();
    }

    /** Counts the resets that the PHY has reported. */
    int generation() {
        return registers().resets;
    }

    OptionalInt phyId() {
        return phy.phyId();
    }

    /** Of each node, by rising phy ID. */
    List<SelfId> selfIds() {
        return SelfId.decodeAll(phy.selfIds());
    }

    void send(ConfigPacket packet) {
        engine.wake(node);
        registers().quadletToSend = packet.quadlet();
    }

    /** IBR shares its register with the gap count, so setting it writes the count back. */
    void setIbr() {
        engine.wake(node);
        registers().ibr = registers().keepsGapCount = true;
    }

    boolean hasIsbr() {
        return engine.bus().nodes().get(node).edition() == Edition.IEEE_1394A;
    }

    void setIsbr() {
        engine.wake(node);
        registers().isbr = true;
    }
}
