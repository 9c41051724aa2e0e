package treeid.serial;

import treeid.phy.Coin;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.tree.Backoff;
import treeid.tree.machine.PhyStateMachine;

/** A PHY that does not wait in S0, as a real chip does not. */
final class SelfIdPhy extends PhyStateMachine {
    private final Backoff coin;

    SelfIdPhy(NodeSettings node) {
        super(node);
        coin = Backoff.of(node);
    }

    @Override
    public void powerUp(TrialDraws draws) {
        coin.powerUp(draws.coinSeed());
        super.powerUp(draws);
        enableSelfId();
    }

    @Override
    protected Coin toss() {
        return coin.toss();
    }

    @Override
    protected int waitTicks(Coin thrown, int fastTicks, int slowTicks) {
        return coin.waitTicks(thrown, fastTicks, slowTicks);
    }
}
