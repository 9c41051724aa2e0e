package treeid.serial.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.phy.PhyState;
import treeid.serial.internal.monitor.PortSets;
import treeid.serial.internal.monitor.Rule;

/** Makes a failing episode simpler, for as long as it breaks the same rule. Each try runs on the rig, so they are counted. */
final class Shrinker {
    private static final int MOST_TRIES = 90;

    private final Tester tester;
    private final Rule rule;
    private Episode best;
    private int tries;

    private Shrinker(Tester tester, Rule rule, Episode failing) {
        this.tester = tester;
        this.rule = rule;
        best = failing;
    }

    /**
     * Empty if the rule was not broken again.
     *
     * @param before the episode that was played before, in case something of it has outlived POWER_UP
     */
    static Optional<Episode> shrink(Tester tester, Rule rule, Episode failing, List<Step> before) {
        Shrinker shrinker = new Shrinker(tester, rule, failing);
        List<Step> both =
                Stream.concat(before.stream(), failing.steps().stream()).toList();
        // A rig with its own coin may need a few tries.
        if (!shrinker.holds(failing.steps())
                && !shrinker.holds(both)
                && IntStream.range(0, 6).noneMatch(again -> shrinker.holds(failing.steps()))) return Optional.empty();
        shrinker.shorten();
        shrinker.shortenWaits();
        shrinker.simplifySettings();
        shrinker.dropResets();
        shrinker.dropPorts();
        shrinker.dropSteps();
        shrinker.simplifySettings();
        return Optional.of(shrinker.best);
    }

    private boolean holds(List<Step> steps) {
        if (tries++ >= MOST_TRIES) return false;
        Episode episode = tester.play(steps);
        if (episode.broke(rule).isEmpty()) return false;
        best = episode;
        return true;
    }

    /** A wrong report does not end an episode, so much may follow it. */
    private void shorten() {
        for (int size = 4; size < best.steps().size(); size *= 2)
            holds(best.steps().subList(0, size));
    }

    private void shortenWaits() {
        for (long most : new long[] {30, 9000, 21_000})
            change(step -> step instanceof Step.Wait wait && wait.ticks() > 2 * most ? new Step.Wait(most) : step);
    }

    private void change(UnaryOperator<Step> change) {
        List<Step> changed = best.steps().stream()
                .map(change)
                .filter(step -> !(step instanceof Step.Feed feed && feed.ports() == 0))
                .toList();
        if (!changed.equals(best.steps())) holds(changed);
    }

    private void changePowerUps(UnaryOperator<Step.PowerUp> change) {
        change(step -> step instanceof Step.PowerUp start ? change.apply(start) : step);
    }

    private void simplifySettings() {
        Step.PowerUp plain = EpisodeText.plain(0, tester.edition());
        int connected = connected();
        change(step -> step instanceof Step.Feed feed ? new Step.Feed(feed.ports() & connected, feed.drive()) : step);
        changePowerUps(one -> new Step.PowerUp(
                one.connected(), one.initiator(), one.forceRoot(), plain.timers(), one.pFast(), one.coinSeed()));
        changePowerUps(one -> new Step.PowerUp(
                one.connected(), one.initiator(), one.forceRoot(), one.timers(), plain.pFast(), plain.coinSeed()));
        changePowerUps(one ->
                new Step.PowerUp(one.connected(), one.initiator(), false, one.timers(), one.pFast(), one.coinSeed()));
    }

    private int connected() {
        return best.powerUps().mapToInt(Step.PowerUp::connected).reduce(0, (all, ports) -> all | ports);
    }

    /** Leaves out all that lies between the first reset and a later one. */
    private void dropResets() {
        Step reset = new Step.Await(PhyState.R0_RESET_START);
        int first = best.steps().indexOf(reset);
        for (int at = best.steps().lastIndexOf(reset); at > first; at--) {
            if (best.steps().get(at).equals(reset) && holds(without(first, at))) return;
        }
    }

    private void dropPorts() {
        for (int size = Integer.highestOneBit(Integer.bitCount(connected())); size > 0; size /= 2) {
            int[] ports = PortSets.each(connected()).toArray();
            for (int end = ports.length; end > 0 && size < Integer.bitCount(connected()); end -= size) {
                int dropped = Arrays.stream(ports, Math.max(0, end - size), end)
                        .map(port -> 1 << port)
                        .sum();
                change(step -> step instanceof Step.PowerUp start
                        ? start.on(start.connected() & ~dropped)
                        : step instanceof Step.Feed feed ? new Step.Feed(feed.ports() & ~dropped, feed.drive()) : step);
            }
        }
    }

    private void dropSteps() {
        for (int size = Integer.highestOneBit(best.steps().size() / 2); size > 0; size /= 2) {
            for (int end = best.steps().size();
                    end - size >= 1;
                    end = Math.min(end - size, best.steps().size())) holds(without(end - size, end));
        }
    }

    private List<Step> without(int from, int to) {
        List<Step> steps = new ArrayList<>(best.steps());
        steps.subList(from, to).clear();
        return steps;
    }
}
