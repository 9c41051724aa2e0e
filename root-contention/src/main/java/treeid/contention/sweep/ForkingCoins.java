package treeid.contention.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.SavedTrial;
import treeid.tree.Backoff;
import treeid.tree.BackoffFactory;

/**
 * Lets one run of a trial stand for many points, for as long as their coins fall alike.
 *
 * <p>Every point has its own back-off rules. At a throw, each point of the run tosses its own coin, just as it would in a
 * run of its own. Where they differ the trial is saved, some points go on, and the others are taken up later from the
 * saved trial. So no rule is ever copied or wound back, and no result depends on which points were run together.
 */
final class ForkingCoins implements BackoffFactory {
    interface Rules {
        Backoff of(int point, NodeSettings node);
    }

    /** Points that wait to go on from a throw. They are a range of {@link #order}. */
    private static final class Fork {
        final SavedTrial trial;
        int from;
        int to;
        Coin coin = Coin.FAST;

        Fork(Engine engine) {
            trial = new SavedTrial(engine);
        }
    }

    private final Rules rules;

    /** The points' numbers. Those of the run in progress are from {@link #from} up to {@link #to}. */
    private final int[] order;

    private int from;
    private int to;

    /** The first {@link #waiting} are a stack; the rest are spare, to be reused. */
    private final List<Fork> forks = new ArrayList<>();

    private int waiting;
    private @Nullable Engine engine;

    /** The coin of the throw that a restored trial is about to make again. */
    private @Nullable Coin repeated;

    ForkingCoins(int points, Rules rules) {
        this.rules = rules;
        order = IntStream.range(0, points).toArray();
    }

    @Override
    public Backoff create(NodeSettings node) {
        return order.length == 1 ? rules.of(0, node) : new NodeCoins(node);
    }

    void startTrial(Engine next) {
        if (next != engine) forks.clear();
        engine = next;
        from = waiting = 0;
        to = order.length;
    }

    int pointsInRun() {
        return to - from;
    }

    int pointInRun(int index) {
        return order[from + index];
    }

    /** Puts the engine back to a throw at which some points were left; false if none were. */
    boolean restoreNextFork() {
        if (waiting == 0) return false;
        Fork fork = forks.get(--waiting);
        from = fork.from;
        to = fork.to;
        repeated = fork.coin;
        fork.trial.restore();
        return true;
    }

    /** The points before {@code firstSlow} threw fast. The smaller part goes on, so that few trials are ever saved at once. */
    private Coin fork(int node, int firstSlow) {
        if (waiting == forks.size()) forks.add(new Fork(Objects.requireNonNull(engine)));
        Fork fork = forks.get(waiting++);
        fork.trial.save(node);
        boolean fastGoesOn = firstSlow - from <= to - firstSlow;
        fork.from = fastGoesOn ? firstSlow : from;
        fork.to = fastGoesOn ? to : firstSlow;
        fork.coin = fastGoesOn ? Coin.SLOW : Coin.FAST;
        if (fastGoesOn) to = firstSlow;
        else from = firstSlow;
        return fastGoesOn ? Coin.FAST : Coin.SLOW;
    }

    /** One node's rule at every point. Most nodes never throw, so the rules are made and seeded only at the first throw. */
    private final class NodeCoins implements Backoff {
        private final NodeSettings node;
        private Backoff[] byPoint;
        private long coinSeed;
        private boolean seeded;

        NodeCoins(NodeSettings node) {
            this.node = node;
            byPoint = new Backoff[] {rules.of(0, node)};
        }

        @Override
        public void powerUp(long seed) {
            coinSeed = seed;
            seeded = false;
        }

        @Override
        public boolean selfContained() {
            return byPoint[0].selfContained();
        }

        @Override
        public Coin toss() {
            Coin known = repeated;
            repeated = null;
            if (known != null) return known;
            if (!seeded) seed();
            int firstSlow = from;
            for (int i = from; i < to; i++) {
                int point = order[i];
                if (byPoint[point].toss() == Coin.SLOW) continue;
                order[i] = order[firstSlow];
                order[firstSlow++] = point;
            }
            if (firstSlow == from) return Coin.SLOW;
            return firstSlow == to ? Coin.FAST : fork(node.index(), firstSlow);
        }

        private void seed() {
            if (byPoint.length == 1) {
                byPoint = new Backoff[order.length];
                for (int point = 0; point < order.length; point++) byPoint[point] = rules.of(point, node);
            }
            for (Backoff rule : byPoint) rule.powerUp(coinSeed);
            seeded = true;
        }

        @Override
        public int waitTicks(Coin coin, int fastTicks, int slowTicks) {
            return byPoint[order[from]].waitTicks(coin, fastTicks, slowTicks);
        }
    }
}
