package treeid.serial.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import treeid.phy.Edition;
import treeid.serial.Rig;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/** Plays episodes against a rig. */
record Tester(Rig rig, Edition edition, Crossing crossing) {
    /** Lets the last step's answer fall due. */
    private static final int TAIL_TICKS = 30;

    Tester(Rig rig, Edition edition) {
        this(rig, edition, Crossing.NONE);
    }

    /** Those that the edition allows. */
    int portCount() {
        return Math.min(rig.portCount(), edition.maxPorts());
    }

    Script script(RandomGenerator random) {
        return new Script(random, portCount(), edition);
    }

    /**
     * The steps begin with a power-up. A later one is played only if all was well so far.
     *
     * @param failed the rules that are known to break; a wrong timer among them does not end the episode
     */
    Episode play(List<EpisodeStep> steps, Set<Rule> failed) {
        List<Transition> transitions = new ArrayList<>();
        Bench bench = new Bench(this, ((EpisodeStep.Start) steps.get(0)).powerUp(), failed, transitions::add);
        List<Long> ticks = new ArrayList<>(List.of(bench.now()));
        boolean followed = true;
        for (EpisodeStep step : steps.subList(1, steps.size())) {
            if (!followed || bench.monitor().stopped()) break;
            if (step instanceof EpisodeStep.Start start) {
                bench.run(1);
                if (!bench.monitor().violations().isEmpty()) break;
                bench = new Bench(this, start.powerUp(), failed, transitions::add);
            } else if (step instanceof EpisodeStep.Feed feed) bench.feed(feed.ports(), feed.drive());
            else if (step instanceof EpisodeStep.Wait wait) followed = bench.run(wait.ticks());
            else followed = bench.await(((EpisodeStep.Await) step).state());
            ticks.add(bench.now());
        }
        bench.run(TAIL_TICKS);
        boolean whole =
                followed && ticks.size() == steps.size() && !bench.monitor().stopped();
        return new Episode(steps.subList(0, ticks.size()), ticks, whole, transitions, bench);
    }
}
