package treeid.tree;

import java.util.List;
import treeid.phy.Coin;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.support.InputException;

/** Decides how long one node waits in each round of root contention. */
public interface Backoff {
    /**
     * The rule that a node's settings name: the standard coin with its {@code p_fast}, a set of waits, or a class from a
     * {@code .java} file. Of a set of waits, the shortest counts as the fast coin and all others as slow.
     *
     * @throws InputException if such a file cannot be read or compiled
     */
    static Backoff of(NodeSettings node) {
        BackoffRule rule = node.backoff();
        if (rule instanceof BackoffRule.JavaFile file) return new UserBackoff(file, node);
        if (!(rule instanceof BackoffRule.Waits waits)) return biased(node.get(Setting.P_FAST));
        return node.hasTwoWaitBackoff() ? biased(node.pFast()) : new WeightedWaits(waits);
    }

    /** The standard's coin, with this chance of the short wait. */
    static Backoff biased(double pFast) {
        return new BiasedCoin(pFast);
    }

    /** A rule whose first throws are the given ones. Its later throws are what they would have been anyway. */
    static Backoff staged(List<Coin> firstThrows, Backoff rule) {
        return new StagedCoins(firstThrows, rule);
    }

    /** Starts a trial. A rule that takes all its randomness from the seed makes runs repeatable. */
    void powerUp(long coinSeed);

    /** Called on every entry to T3. */
    Coin toss();

    /** Whether its throws are independent of other nodes' rules; see {@link treeid.phy.Phy#selfContained}. */
    default boolean selfContained() {
        return false;
    }

    /** The wait that goes with the coin just tossed, given the chip's own two waits. At least 1. */
    default int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return coin == Coin.FAST ? fastTicks : slowTicks;
    }
}
