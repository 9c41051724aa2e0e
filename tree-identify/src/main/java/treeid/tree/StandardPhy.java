package treeid.tree;

import treeid.phy.Coin;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.tree.machine.PhyStateMachine;

/** The PHY of IEEE 1394: the standard's state machine, with a {@link Backoff} to choose its waits in root contention. */
public final class StandardPhy extends PhyStateMachine {
    private final Backoff backoff;

    public StandardPhy(NodeSettings node, Backoff backoff) {
        super(node);
        this.backoff = backoff;
    }

    /** Puts a standard PHY in every node. */
    public static PhyFactory factory(BackoffFactory backoffs) {
        return node -> new StandardPhy(node, backoffs.create(node));
    }

    /** Lets an engine's standard PHYs go on from S0 in this trial. */
    static void enableSelfId(Engine engine) {
        for (int node = 0; node < engine.bus().size(); node++) {
            engine.wake(node);
            if (engine.phy(node) instanceof StandardPhy phy) phy.enableSelfId();
        }
    }

    @Override
    public void powerUp(TrialDraws draws) {
        backoff.powerUp(draws.coinSeed());
        super.powerUp(draws);
    }

    @Override
    protected Coin toss() {
        return backoff.toss();
    }

    @Override
    protected int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return backoff.waitTicks(coin, fastTicks, slowTicks);
    }

    @Override
    public boolean selfContained() {
        return backoff.selfContained();
    }
}
