package treeid.serial.check;

import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;

/** Judges a rig's coin by many throws, which are read from the lengths of its waits. */
final class CoinStatistics {
    /** The most that each of the two rules fails a perfect coin. */
    static final double FALSE_ALARM = 1e-4;

    private static final int FAIR_THROWS = 800;
    private static final int BIASED_THROWS = 200;
    private static final int CERTAIN_THROWS = 16;
    private static final int RESETS = 40;
    private static final int LAGS = 8;

    /** What a rule came to, and the episode that shows it. */
    sealed interface Outcome {
        record Held(String measured, Episode episode) implements Outcome {}

        record Broken(String expected, String seen, Episode episode) implements Outcome {}

        /** Another rule ended the throwing. */
        record Blocked(Episode episode) implements Outcome {}
    }

    private final Function<Consumer<Script>, Episode> player;
    private final boolean alwaysFair;
    private @Nullable Episode fair;

    CoinStatistics(Function<Consumer<Script>, Episode> player, boolean alwaysFair) {
        this.player = player;
        this.alwaysFair = alwaysFair;
    }

    private Episode toss(double pFast, int count) {
        return player.apply(script -> script.exactly(1)
                .pFast(pFast)
                .powerUp(true)
                .await(T1_CHILD_HANDSHAKE)
                .rounds(count));
    }

    /** Both rules use the same throws. */
    private Episode fair() {
        if (fair == null) fair = toss(0.5, FAIR_THROWS);
        return fair;
    }

    Outcome bias() {
        StringJoiner measured = new StringJoiner(", ");
        for (double chance : alwaysFair ? List.of(0.5) : List.of(0.5, 0.2, 0.0, 1.0)) {
            Episode episode = chance == 0.5 ? fair() : toss(chance, chance == 0.2 ? BIASED_THROWS : CERTAIN_THROWS);
            if (!episode.whole()) return new Outcome.Blocked(episode);
            List<Coin> coins = episode.coins();
            int fast = Collections.frequency(coins, Coin.FAST);
            String at = " at p_fast "
                    + BigDecimal.valueOf(chance).stripTrailingZeros().toPlainString();
            // A certain coin raises no false alarm, so two tests share the rate.
            Optional<Outcome> broken =
                    judge(fast, coins.size(), chance, FALSE_ALARM / 2, "short waits in " + coins.size() + at, episode);
            if (broken.isPresent()) return broken.get();
            if (chance > 0 && chance < 1) measured.add(fast + " of " + coins.size() + " fast" + at);
        }
        return new Outcome.Held(measured.toString(), fair());
    }

    /** Of independent fair throws, each agrees with an earlier one as a fair coin would, across a reset too. */
    Outcome independence() {
        if (!fair().whole()) return new Outcome.Blocked(fair());
        for (int lag = 1; lag <= LAGS; lag++) {
            Optional<Outcome> broken = judgeLag(fair(), lag, "the throw " + lag + " before");
            if (broken.isPresent()) return broken.get();
        }
        Episode resets = player.apply(script -> {
            script.exactly(1).powerUp(true);
            for (int reset = 0; reset < RESETS; reset++)
                script.await(T1_CHILD_HANDSHAKE).delay().rounds(1).reset(1);
        });
        if (!resets.whole()) return new Outcome.Blocked(resets);
        return judgeLag(resets, 1, "the one before the last reset")
                .orElse(new Outcome.Held(
                        FAIR_THROWS + " throws, lags 1 to " + LAGS + "; " + RESETS + " across resets", fair()));
    }

    private static Optional<Outcome> judgeLag(Episode episode, int lag, String earlier) {
        List<Coin> coins = episode.coins();
        int pairs = coins.size() - lag;
        long agreeing = IntStream.range(0, pairs)
                .filter(at -> coins.get(at) == coins.get(at + lag))
                .count();
        return judge(
                agreeing,
                pairs,
                0.5,
                FALSE_ALARM / (LAGS + 1),
                "throws in " + pairs + " that equal " + earlier,
                episode);
    }

    /** An exact, two-sided binomial test. */
    private static Optional<Outcome> judge(
            long seen, int count, double chance, double falseAlarm, String what, Episode episode) {
        BinomialDistribution expected = BinomialDistribution.of(count, chance);
        int least = expected.inverseCumulativeProbability(falseAlarm / 2);
        int most = expected.inverseSurvivalProbability(falseAlarm / 2);
        if (seen >= least && seen <= most) return Optional.empty();
        return Optional.of(new Outcome.Broken(
                (least == most ? "" : least + " to ") + most + " " + what, String.valueOf(seen), episode));
    }
}
