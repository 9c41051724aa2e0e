package treeid.serial.protocol;

import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.serial.monitor.Certainty;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;
import treeid.support.RandomStream;
import treeid.support.SplitMix;

/** Compares the coins that a PHY's waits show with those that POWER_UP's seed and threshold give. */
final class SeededCoins {
    private final long threshold;
    private final RandomStream random = new RandomStream();
    private Coin expected = Coin.FAST;
    private int thrown;
    private boolean lostCount;

    SeededCoins(long seed, double pFast) {
        random.seed(seed);
        threshold = SplitMix.threshold(pFast);
    }

    void loseCount() {
        lostCount = true;
    }

    Optional<Violation> follow(Transition transition) {
        lostCount |= !transition.certain() && transition.to().state() != PhyState.R0_RESET_START;
        if (transition.to().state() == PhyState.T3_ROOT_CONTENTION) {
            expected = random.next32() < threshold ? Coin.FAST : Coin.SLOW;
            thrown++;
        }

        Coin seen = transition.coin().orElse(expected);
        if (seen == expected || lostCount) return Optional.empty();
        OptionalInt port = PortSets.first(transition.from().parent());
        String due = "throw " + thrown + " to be " + expected.word();
        return Optional.of(new Violation(
                Rule.COIN_SEED, Certainty.PROTOCOL, transition.tick(), port, due, "a " + seen.word() + " wait"));
    }
}
