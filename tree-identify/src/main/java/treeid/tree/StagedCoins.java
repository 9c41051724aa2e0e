package treeid.tree;

import java.util.List;
import treeid.phy.Coin;

/** Overrides a rule's first throws. The rule is tossed all the same, so that its later throws stay what they were. */
final class StagedCoins implements Backoff {
    private final List<Coin> staged;
    private final Backoff rule;
    private int thrown;

    StagedCoins(List<Coin> staged, Backoff rule) {
        this.staged = List.copyOf(staged);
        this.rule = rule;
    }

    /** How many of the staged coins this trial has used. */
    int thrown() {
        return thrown;
    }

    @Override
    public void powerUp(long coinSeed) {
        thrown = 0;
        rule.powerUp(coinSeed);
    }

    @Override
    public boolean selfContained() {
        return rule.selfContained();
    }

    @Override
    public Coin toss() {
        Coin drawn = rule.toss();
        return thrown < staged.size() ? staged.get(thrown++) : drawn;
    }

    @Override
    public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
        return rule.waitTicks(coin, fastTicks, slowTicks);
    }
}
