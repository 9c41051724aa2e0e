package treeid.tree;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;

/** A peer that drives what it is told and stays idle, to corner a standard PHY in ways that its own kind would not. */
class ScriptedPeer implements Phy {
    private final NavigableMap<Integer, Tx> drives;

    ScriptedPeer(Map<Integer, Tx> drives) {
        this.drives = new TreeMap<>(drives);
    }

    @Override
    public void powerUp(TrialDraws draws) {}

    @Override
    public long step(long tick, Ports ports) {
        Tx drive = drives.get((int) tick);
        if (drive != null) ports.drive(ports.connected(), drive);
        Integer next = drives.higherKey((int) tick);
        return next == null ? NEVER : next;
    }

    @Override
    public PhyState state() {
        return PhyState.A0_IDLE;
    }

    @Override
    public PortRole role(int port) {
        return PortRole.UNDECIDED;
    }

    @Override
    public boolean loop() {
        return false;
    }

    @Override
    public Coin lastCoin() {
        return null;
    }

    @Override
    public boolean awaitsOnlyStateTimeout() {
        return false;
    }
}
