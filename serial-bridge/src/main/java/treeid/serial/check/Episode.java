package treeid.serial.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.phy.Coin;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;
import treeid.serial.protocol.PowerUp;

/**
 * What came of playing some steps.
 *
 * @param steps those that were played
 * @param whole whether all were, with each awaited state shown and no wrong pin
 * @param ticks when each step ended, counted from its power-up
 * @param bench its last trial
 */
record Episode(List<EpisodeStep> steps, List<Long> ticks, boolean whole, List<Transition> transitions, Bench bench) {
    List<Violation> violations() {
        return bench.monitor().violations();
    }

    Optional<Violation> broke(Rule rule) {
        return violations().stream()
                .filter(violation -> violation.rule() == rule)
                .findFirst();
    }

    long tickAfter(int step) {
        return ticks.get(step);
    }

    /** The coins that its waits showed. */
    List<Coin> coins() {
        return transitions.stream()
                .flatMap(transition -> transition.coin().stream())
                .toList();
    }

    Stream<PowerUp> powerUps() {
        return EpisodeStep.powerUps(steps);
    }

    /** Whether a port with no cable was given an input. */
    boolean feedsUnconnected() {
        int connected = 0;
        for (EpisodeStep step : steps) {
            if (step instanceof EpisodeStep.Start start)
                connected = start.powerUp().connected();
            if (step instanceof EpisodeStep.Feed feed && (feed.ports() & ~connected) != 0) return true;
        }
        return false;
    }
}
