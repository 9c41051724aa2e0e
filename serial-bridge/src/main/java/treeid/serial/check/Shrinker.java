package treeid.serial.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Tx;
import treeid.serial.check.EpisodeStep.Await;
import treeid.serial.check.EpisodeStep.Feed;
import treeid.serial.check.EpisodeStep.Start;
import treeid.serial.check.EpisodeStep.Wait;
import treeid.serial.monitor.Rule;
import treeid.serial.protocol.PowerUp;

/** Makes a failing episode simpler, for as long as it breaks the same rule. Each try runs on the rig, so they are counted. */
final class Shrinker {
    private static final int MOST_TRIES = 140;
    private static final int MOST_STEPS_PLAYED = 12_000;
    private static final EpisodeStep RESET = new Await(PhyState.R0_RESET_START);

    private final Tester tester;
    private final Set<Rule> failed;
    private final Rule rule;
    private Episode best;
    private int tries;
    private int stepsPlayed;

    private Shrinker(Tester tester, Set<Rule> failed, Rule rule, Episode failing) {
        this.tester = tester;
        this.failed = failed;
        this.rule = rule;
        best = failing;
    }

    /**
     * Empty if the rule was not broken again.
     *
     * @param before the episode that was played before, in case something of it has outlived POWER_UP
     */
    static Optional<Episode> shrink(
            Tester tester, Set<Rule> failed, Rule rule, Episode failing, List<EpisodeStep> before) {
        Shrinker shrinker = new Shrinker(tester, failed, rule, failing);
        List<EpisodeStep> both =
                Stream.concat(before.stream(), failing.steps().stream()).toList();
        // A rig with its own coin may need a few tries.
        if (!shrinker.holds(failing.steps())
                && !shrinker.holds(both)
                && IntStream.range(0, 6).noneMatch(again -> shrinker.holds(failing.steps()))) return Optional.empty();
        shrinker.shorten();
        shrinker.dropHistory();
        shrinker.dropElections();
        shrinker.shortenWaits();
        shrinker.simplifySettings();
        shrinker.dropPorts();
        shrinker.dropFeedsThatChangeNothing();
        shrinker.fixCoin();
        shrinker.dropElections();
        shrinker.dropSteps();
        shrinker.simplifySettings();
        return Optional.of(shrinker.best);
    }

    private boolean holds(List<EpisodeStep> steps) {
        if (tries++ >= MOST_TRIES || stepsPlayed >= MOST_STEPS_PLAYED) return false;
        Episode episode = tester.play(steps, failed);
        stepsPlayed += episode.steps().size();
        if (episode.broke(rule).isEmpty()) return false;
        best = episode;
        return true;
    }

    /** A wrong report does not end an episode, so much may follow it. */
    private void shorten() {
        double tick = best.broke(rule).orElseThrow().tick();
        int size = best.steps().size();
        while (size > 2 && best.tickAfter(size - 2) > tick && best.tickAfter(size - 2) <= best.tickAfter(size - 1))
            size--;
        if (size < best.steps().size()) holds(best.steps().subList(0, size));
    }

    /** Without their short waits, rounds are alike, and so are written once. */
    private void shortenWaits() {
        change(step -> step instanceof Wait wait && wait.ticks() < 100 ? new Wait(0) : step);
        for (long most : new long[] {30, 9000, 21_000})
            change(step -> step instanceof Wait wait && wait.ticks() > 2 * most ? new Wait(most) : step);
    }

    private void change(UnaryOperator<EpisodeStep> change) {
        List<EpisodeStep> changed = best.steps().stream()
                .map(change)
                .filter(step -> !(step instanceof Feed feed && feed.ports() == 0) && !step.equals(new Wait(0)))
                .toList();
        if (!changed.equals(best.steps())) holds(changed);
    }

    private void changePowerUps(UnaryOperator<PowerUp> change) {
        change(step -> step instanceof Start start ? new Start(change.apply(start.powerUp())) : step);
    }

    private void simplifySettings() {
        PowerUp plain = PowerUp.plain(0, tester.edition(), false);
        keepPorts(connected());
        changePowerUps(start -> start.withOptions(start.forceRoot(), plain.timers()));
        changePowerUps(start -> start.withCoin(plain.pFast(), plain.coinSeed()));
        changePowerUps(start -> start.withOptions(false, start.timers()));
    }

    /** With a certain coin, a wrong wait does not depend on how many throws came before it. */
    private void fixCoin() {
        if (rule != Rule.FAST_WAIT && rule != Rule.SLOW_WAIT) return;
        changePowerUps(start -> start.withCoin(rule == Rule.FAST_WAIT ? 1 : 0, start.coinSeed()));
    }

    private int connected() {
        return best.powerUps().mapToInt(PowerUp::connected).reduce(0, (all, ports) -> all | ports);
    }

    /** Keeps the last few elections. In place of the earlier ones stands nothing, or as many plain resets, or as long a rest. */
    private void dropHistory() {
        Episode whole = best;
        List<EpisodeStep> steps = whole.steps();
        IntStream starts = IntStream.range(0, steps.size()).filter(at -> steps.get(at) instanceof Start);
        int start = starts.max().orElseThrow();
        int[] resets = Arrays.stream(resets()).filter(at -> at > start).toArray();
        List<Integer> cuts = IntStream.iterate(1, kept -> kept < resets.length, kept -> kept < 4 ? kept + 1 : 2 * kept)
                .mapToObj(kept -> resets[resets.length - kept])
                .toList();
        if (cuts.isEmpty()) return;
        int port = Integer.lowestOneBit(((Start) steps.get(start)).powerUp().connected());
        EpisodeStep idle = new Feed(port, Tx.IDLE);
        EpisodeStep reset = new Feed(port, Tx.BUS_RESET);
        List<EpisodeStep> plainReset = List.of(idle, new Await(PhyState.R1_RESET_WAIT), new Wait(30), reset, RESET);
        IntFunction<List<EpisodeStep>> nothing = cut -> List.of();
        IntFunction<List<EpisodeStep>> plainResets = cut -> {
            long count = whole.bench().transitions().stream()
                    .filter(taken ->
                            taken.to().state() == PhyState.R0_RESET_START && taken.tick() <= whole.tickAfter(cut))
                    .count();
            Stream<Long> times = LongStream.range(1, count).boxed();
            return times.flatMap(time -> plainReset.stream()).toList();
        };
        IntFunction<List<EpisodeStep>> rest = cut -> {
            long ticks = Math.max(0, whole.tickAfter(cut) - whole.tickAfter(resets[0]) - 1);
            return List.of(idle, new Wait(ticks), reset, RESET);
        };
        int few = Math.min(3, cuts.size());
        for (List<Integer> someCuts : List.of(cuts.subList(0, few), cuts.subList(few, cuts.size()))) {
            for (IntFunction<List<EpisodeStep>> standIn : List.of(nothing, plainResets, rest)) {
                for (int cut : someCuts) {
                    List<EpisodeStep> shorter = without(resets[0] + 1, cut + 1);
                    shorter.addAll(resets[0] + 1, standIn.apply(cut));
                    if (holds(shorter)) return;
                }
            }
        }
    }

    /** Leaves out what lies between one reset and another, in ever smaller runs. */
    private void dropElections() {
        for (int count = Integer.highestOneBit(resets().length / 2); count > 0; count /= 2) {
            for (int last = resets().length - 1; last >= count; last = Math.min(last - count, resets().length - 1))
                holds(without(resets()[last - count], resets()[last]));
        }
    }

    /** The steps that await a reset. */
    private int[] resets() {
        return IntStream.range(0, best.steps().size())
                .filter(at -> best.steps().get(at).equals(RESET))
                .toArray();
    }

    private void dropPorts() {
        for (int size = Integer.highestOneBit(Integer.bitCount(connected())); size > 0; size /= 2) {
            int[] ports = PortSets.each(connected()).toArray();
            for (int end = ports.length; end > 0 && size < Integer.bitCount(connected()); end -= size) {
                IntStream dropped = Arrays.stream(ports, Math.max(0, end - size), end);
                keepPorts(~dropped.map(port -> 1 << port).sum());
            }
        }
    }

    private void keepPorts(int ports) {
        change(step -> {
            if (step instanceof Feed feed) return new Feed(feed.ports() & ports, feed.drive());
            return step instanceof Start start ? new Start(start.powerUp().keeping(ports)) : step;
        });
    }

    private void dropFeedsThatChangeNothing() {
        List<EpisodeStep> kept = new ArrayList<>();
        Lines fed = Lines.IDLE;
        for (EpisodeStep step : best.steps()) {
            Lines before = fed;
            if (step instanceof Start) fed = Lines.IDLE;
            if (step instanceof Feed feed) fed = fed.with(feed.ports(), feed.drive());
            if (!(step instanceof Feed) || !fed.equals(before)) kept.add(step);
        }
        if (kept.size() < best.steps().size()) holds(kept);
    }

    private void dropSteps() {
        for (int size = Integer.highestOneBit(best.steps().size() / 2); size > 0; size /= 2) {
            for (int end = best.steps().size();
                    end - size >= 1;
                    end = Math.min(end - size, best.steps().size())) holds(without(end - size, end));
        }
    }

    private List<EpisodeStep> without(int from, int to) {
        List<EpisodeStep> steps = new ArrayList<>(best.steps());
        steps.subList(from, to).clear();
        return steps;
    }
}
