package treeid.tree;

import treeid.phy.Coin;
import treeid.support.RandomStream;
import treeid.support.SplitMix;

/** The standard's coin, with a tunable chance: fast when the node's next random value is below a threshold. */
final class BiasedCoin implements Backoff {
    private final long threshold;
    private final RandomStream random = new RandomStream();

    BiasedCoin(double pFast) {
        threshold = SplitMix.threshold(pFast);
    }

    @Override
    public void powerUp(long coinSeed) {
        random.seed(coinSeed);
    }

    @Override
    public boolean selfContained() {
        return true;
    }

    @Override
    public Coin toss() {
        return random.next32() < threshold ? Coin.FAST : Coin.SLOW;
    }
}
