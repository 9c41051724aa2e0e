package treeid.tree;

import java.util.Arrays;
import treeid.phy.Coin;
import treeid.phy.bus.BackoffRule;
import treeid.support.RandomStream;
import treeid.support.SplitMix;

/** Draws one of several waits, from the same random values as {@link BiasedCoin}. */
final class WeightedWaits implements Backoff {
    private final int[] ticks;

    /** Cumulative, so the last is above every random value. */
    private final long[] thresholds;

    private final RandomStream random = new RandomStream();
    private int drawn;

    WeightedWaits(BackoffRule.Waits rule) {
        ticks = rule.waits().stream().mapToInt(BackoffRule.Wait::ticks).toArray();
        thresholds = new long[ticks.length];
        Arrays.setAll(thresholds, index -> SplitMix.threshold(rule.chanceOfShortest(index + 1)));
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
        long value = random.next32();
        drawn = 0;
        while (value >= thresholds[drawn]) drawn++;
        return drawn == 0 ? Coin.FAST : Coin.SLOW;
    }

    /** A staged coin may differ from the one drawn; slow then stands for the longest wait. */
    @Override
    public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return ticks[coin == Coin.FAST ? 0 : drawn == 0 ? ticks.length - 1 : drawn];
    }
}
