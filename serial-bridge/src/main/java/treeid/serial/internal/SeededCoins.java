package treeid.serial.internal;

import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.internal.SplitMix;
import treeid.serial.internal.monitor.Certainty;
import treeid.serial.internal.monitor.PortSets;
import treeid.serial.internal.monitor.Rule;
import treeid.serial.internal.monitor.Transition;
import treeid.serial.internal.monitor.Violation;

/** Compares the coins that a PHY's waits show with those that POWER_UP's seed and threshold give. */
public final class SeededCoins {
    private final long threshold;
    private long state;
    private int thrown;
    private boolean lostCount;

    public SeededCoins(long seed, double pFast) {
        state = seed;
        threshold = SplitMix.threshold(pFast);
    }

    Optional<Violation> follow(Transition transition) {
        lostCount |= !transition.certain() && transition.to().state() != PhyState.R0_RESET_START;
        if (transition.to().state() == PhyState.T3_ROOT_CONTENTION) {
            state += SplitMix.GAMMA;
            thrown++;
        }
        Coin expected = SplitMix.top32(state) < threshold ? Coin.FAST : Coin.SLOW;
        return transition
                .coin()
                .filter(seen -> seen != expected && !lostCount)
                .map(seen -> new Violation(
                        Rule.COIN_SEED,
                        Certainty.PROTOCOL,
                        transition.tick(),
                        PortSets.first(transition.from().parent()),
                        "throw " + thrown + " to be " + expected.word(),
                        "a " + seen.word() + " wait"));
    }
}
