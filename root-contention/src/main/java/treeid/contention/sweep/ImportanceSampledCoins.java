package treeid.contention.sweep;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.support.RandomStream;
import treeid.support.SplitMix;
import treeid.tree.Backoff;
import treeid.tree.diagnosis.CableTiming;

/**
 * The coins of one engine, coupled so that long runs of ties are common, and the weight that undoes the favour.
 *
 * <p>A toss opens a round, or answers another node's opening. Fast ties and slow ties are mixed as they are in the
 * trials that really are late (Siegmund's exponential tilt), and ties go on for about as many rounds as fill the
 * deadline. The estimates of cost below affect only the variance: the weight is exact for any tilt.
 */
final class ImportanceSampledCoins {
    /** A trial this unlikely is not drawn out further, and counts as late. */
    static final double LEAST_WEIGHT = 1e-30;

    private final double deadlineFs;
    private final double fastRoundFs;
    private final double slowRoundFs;

    private double weight;
    private double spentFs;
    private @Nullable NodeCoin opener;
    private boolean paired;
    private Coin opening = Coin.FAST;

    // The tilt for the latest pair of chances: the shares of rounds that are a fast tie, a slow tie and each split.
    private double tiltedOne = Double.NaN;
    private double tiltedOther = Double.NaN;
    private double fastTie;
    private double slowTie;
    private double split;

    ImportanceSampledCoins(Bus bus, Time deadline) {
        BusSettings settings = bus.settings();
        long latencyFs = (2L * least(bus, NodeSettings::syncTicks) + 1) * Time.TICK_FS / 2 + bus.leastDelayFs();
        deadlineFs = (double)
                Math.min(deadline.femtos(), settings.get(Setting.TIME_LIMIT).femtos());
        fastRoundFs = (double) (least(bus, node -> node.fastRange().min()) * Time.TICK_FS + latencyFs);
        slowRoundFs = (double) (least(bus, node -> node.slowRange().min()) * Time.TICK_FS + latencyFs);
    }

    /**
     * Only a choice between two waits can be tilted, and only in a run of one generation. Where a reset spreads over an unsafe
     * cable, the tail is made of failures that no coin causes, and the tilt would miss them.
     */
    static boolean applyTo(Bus bus) {
        return !bus.topology().hasLaterEvents()
                && bus.nodes().stream().allMatch(NodeSettings::hasTwoWaitBackoff)
                && (bus.initiators().size() == bus.size()
                        || CableTiming.of(bus).stream().noneMatch(CableTiming::unsafe));
    }

    private static int least(Bus bus, ToIntFunction<NodeSettings> setting) {
        return bus.nodes().stream().mapToInt(setting).min().orElseThrow();
    }

    void startTrial() {
        weight = 1;
        spentFs = 0;
        opener = null;
        paired = false;
    }

    /** How much likelier the trial's coins are untilted than tilted. */
    double weight() {
        return weight;
    }

    boolean cutShort() {
        return weight < LEAST_WEIGHT;
    }

    /** The coin of one node. */
    Backoff coin(double pFast) {
        return new NodeCoin(Math.scalb((double) SplitMix.threshold(pFast), -32));
    }

    private void tilt(double one, double other) {
        if ((one == tiltedOne && other == tiltedOther) || (one == tiltedOther && other == tiltedOne)) return;
        tiltedOne = one;
        tiltedOther = other;
        double bothFast = one * other;
        double bothSlow = (1 - one) * (1 - other);
        if (bothFast + bothSlow == 0) {
            fastTie = slowTie = split = 0.25;
            return;
        }
        // The rate at which the chance of still tying falls with time, here for each slow round.
        double ratio = fastRoundFs / slowRoundFs;
        double low = 0;
        double high = 50 / Math.min(1, ratio);
        for (int halving = 0; halving < 50; halving++) {
            double rate = (low + high) / 2;
            if (bothFast * StrictMath.exp(rate * ratio) + bothSlow * StrictMath.exp(rate) > 1) high = rate;
            else low = rate;
        }
        double fastShare = Math.min(1, bothFast * StrictMath.exp(low * ratio));
        double spanFs = Math.min(deadlineFs, -StrictMath.log(LEAST_WEIGHT) / low * slowRoundFs);
        double rounds = spanFs / (fastShare * fastRoundFs + (1 - fastShare) * slowRoundFs);
        // A part of the rounds is drawn evenly from all four outcomes, so that none is ever out of reach.
        split = Math.min(1, 2 / (rounds + 1)) / 4;
        fastTie = split + (1 - 4 * split) * fastShare;
        slowTie = split + (1 - 4 * split) * (1 - fastShare);
    }

    private final class NodeCoin implements Backoff {
        private final double pFast;
        private final RandomStream random = new RandomStream();

        NodeCoin(double pFast) {
            this.pFast = pFast;
        }

        @Override
        public void powerUp(long coinSeed) {
            random.seed(coinSeed);
        }

        @Override
        public Coin toss() {
            NodeCoin rival = opener;
            if (rival == null || rival == this) {
                if (!paired) tilt(pFast, pFast); // The rival is not known yet.
                opener = this;
                opening = draw(fastTie + split);
                return opening;
            }
            tilt(pFast, rival.pFast);
            opener = null;
            paired = true;
            Coin answer = draw(opening == Coin.FAST ? fastTie / (fastTie + split) : split / (slowTie + split));
            spentFs += answer == Coin.FAST && opening == Coin.FAST ? fastRoundFs : slowRoundFs;
            return answer;
        }

        private Coin draw(double tiltedPFast) {
            // The tilt ends a little early. A late trial that settled against it would carry a rare, large weight.
            boolean plain = spentFs + 2 * slowRoundFs > deadlineFs || cutShort() || pFast == 0 || pFast == 1;
            double chance = plain ? pFast : tiltedPFast;

            boolean fast = random.nextDouble() < chance;
            weight *= fast ? pFast / chance : (1 - pFast) / (1 - chance);
            return fast ? Coin.FAST : Coin.SLOW;
        }
    }
}
