package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import treeid.phy.Coin;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.support.SplitMix;

class CoinsTest {
    private static List<Coin> throwsOf(BackoffFactory coins, double pFast, long seed, int count) {
        Bus bus = Bus.of(Shapes.parse("pair", 0), BusSettings.ideal().with(Setting.P_FAST, pFast));
        Backoff coin = coins.create(bus.nodes().get(0));
        coin.powerUp(seed);
        return Stream.generate(coin::toss).limit(count).toList();
    }

    @Test
    void coinIsFastWhenTheTopBitsOfSplitMixAreBelowTheThreshold() {
        SplittableRandom splitMix = new SplittableRandom(42);
        List<Coin> expected = Stream.generate(() -> (splitMix.nextLong() >>> 32) < 0.3 * 0x1p32 ? Coin.FAST : Coin.SLOW)
                .limit(1000)
                .toList();
        assertThat(throwsOf(Backoff::of, 0.3, 42, 1000)).isEqualTo(expected);
    }

    @Test
    void certainCoinsNeverFallTheOtherWay() {
        assertThat(SplitMix.threshold(0)).isZero();
        assertThat(SplitMix.threshold(1)).isEqualTo(1L << 32);
        assertThat(throwsOf(Backoff::of, 0, 1, 1000)).containsOnly(Coin.SLOW);
        assertThat(throwsOf(Backoff::of, 1, 1, 1000)).containsOnly(Coin.FAST);
    }

    @Test
    void scriptReplacesTheFirstThrowsAndLeavesTheRest() {
        List<Coin> script = List.of(Coin.SLOW, Coin.SLOW, Coin.FAST, Coin.SLOW);
        List<Coin> thrown = throwsOf(node -> Backoff.staged(script, Backoff.of(node)), 0.5, 7, 50);
        assertThat(thrown).startsWith(script.toArray(new Coin[0]));
        assertThat(thrown.subList(4, 50))
                .isEqualTo(throwsOf(Backoff::of, 0.5, 7, 50).subList(4, 50));
    }
}
