package treeid.tree;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import treeid.phy.Coin;
import treeid.phy.Packable;
import treeid.phy.internal.SplitMix;

/** The standard's coin, with a tunable chance: fast when the node's next random value is below a threshold. */
final class BiasedCoin implements Backoff, Packable {
    private final long threshold;
    private long state;

    BiasedCoin(double pFast) {
        threshold = SplitMix.threshold(pFast);
    }

    @Override
    public void powerUp(long coinSeed) {
        state = coinSeed;
    }

    @Override
    public boolean selfContained() {
        return true;
    }

    @Override
    public Coin toss() {
        state += SplitMix.GAMMA;
        return SplitMix.top32(state) < threshold ? Coin.FAST : Coin.SLOW;
    }

    @Override
    public void pack(long tick, LongConsumer words) {
        words.accept(state);
    }

    @Override
    public void unpack(long tick, LongSupplier words) {
        state = words.getAsLong();
    }
}
