package treeid.serial.check;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import treeid.phy.Edition;
import treeid.serial.Rig;
import treeid.serial.Trait;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/** Plays episodes against a rig. */
final class Tester {
    /** Lets the last step's answer fall due. */
    private static final int TAIL_TICKS = 30;

    private final Rig rig;
    private final Edition edition;
    private final Crossing crossing;

    private final Set<Rule> waived = EnumSet.noneOf(Rule.class);

    Tester(Rig rig, Edition edition) {
        this(rig, edition, Crossing.NONE);
    }

    Tester(Rig rig, Edition edition, Crossing crossing) {
        this.crossing = crossing;
        this.rig = rig;
        this.edition = edition;
    }

    Rig rig() {
        return rig;
    }

    Edition edition() {
        return edition;
    }

    Crossing crossing() {
        return crossing;
    }

    boolean pinsOnly() {
        return rig.pinsOnly();
    }

    /** Those that the edition allows. */
    int portCount() {
        return Math.min(rig.portCount(), edition.maxPorts());
    }

    /** From now on a timer that is known to be wrong does not end an episode. */
    void waive(Rule rule) {
        waived.add(rule);
    }

    Limits limits(EpisodeStep.PowerUp start) {
        Limits limits = Limits.standard(edition, start.forceRoot());
        GivenTimers timers = start.timers();
        if (!rig.has(Trait.OWN_TIMERS))
            limits = limits.given(
                    timers.fastTicks(),
                    timers.slowTicks(),
                    timers.configTimeoutTicks(),
                    timers.forceRootTimeoutTicks());
        for (Rule rule : waived) limits = limits.waiving(rule);
        return limits;
    }

    /** The steps begin with a power-up. A later one is played only if all was well so far. */
    Episode play(List<EpisodeStep> steps) {
        List<Transition> transitions = new ArrayList<>();
        Bench bench = new Bench(this, (EpisodeStep.PowerUp) steps.get(0), transitions::add);
        List<Long> ticks = new ArrayList<>(List.of(bench.now()));
        int played = 1;
        boolean followed = true;
        while (played < steps.size() && followed && !bench.monitor().stopped()) {
            EpisodeStep step = steps.get(played);
            if (step instanceof EpisodeStep.PowerUp start) {
                bench.run(1);
                if (!bench.monitor().violations().isEmpty()) break;
                bench = new Bench(this, start, transitions::add);
            } else if (step instanceof EpisodeStep.Feed feed) bench.feed(feed.ports(), feed.drive());
            else if (step instanceof EpisodeStep.Wait wait) followed = bench.run(wait.ticks());
            else followed = bench.await(((EpisodeStep.Await) step).state());
            ticks.add(bench.now());
            played++;
        }
        bench.run(TAIL_TICKS);
        boolean whole = followed && played == steps.size() && !bench.monitor().stopped();
        return new Episode(
                steps.subList(0, played),
                ticks,
                whole,
                transitions,
                bench.monitor().violations(),
                bench);
    }
}
