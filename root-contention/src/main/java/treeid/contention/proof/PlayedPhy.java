package treeid.contention.proof;

import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;

/** Goes through given moments at their ticks. */
final class PlayedPhy implements Phy {
    private final NodeEdge first;
    private final List<NodeEdge> moments;
    private NodeEdge current;
    private int next;

    PlayedPhy(NodeEdge first, List<NodeEdge> moments) {
        this.first = first;
        this.moments = moments;
        current = first;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        current = first;
        next = 0;
    }

    @Override
    public long step(long tick, Ports ports) {
        while (next < moments.size() && moments.get(next).tick() <= tick) current = moments.get(next++);
        for (Tx state : Tx.values())
            ports.drive(ports.connected() & current.drives().having(state), state);
        return next < moments.size() ? moments.get(next).tick() : NEVER;
    }

    @Override
    public PhyState state() {
        return current.shown().state();
    }

    @Override
    public PortRole role(int port) {
        return PortRole.of(port, current.shown().children(), current.shown().parents());
    }

    @Override
    public boolean loop() {
        return current.shown().loop();
    }

    @Override
    public @Nullable Coin lastCoin() {
        return current.shown().coin();
    }

    @Override
    public boolean awaitsOnlyStateTimeout() {
        return false;
    }
}
