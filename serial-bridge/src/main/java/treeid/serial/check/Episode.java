package treeid.serial.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.phy.Coin;
import treeid.serial.internal.monitor.Rule;
import treeid.serial.internal.monitor.Transition;
import treeid.serial.internal.monitor.Violation;

/**
 * What came of playing some steps.
 *
 * @param steps those that were played
 * @param whole whether all were, with each awaited state shown and no wrong pin
 * @param bench its last trial
 */
record Episode(List<Step> steps, boolean whole, List<Transition> transitions, List<Violation> violations, Bench bench) {
    Optional<Violation> broke(Rule rule) {
        return violations.stream().filter(violation -> violation.rule() == rule).findFirst();
    }

    /** The coins that its waits showed. */
    List<Coin> coins() {
        return transitions.stream()
                .flatMap(transition -> transition.coin().stream())
                .toList();
    }

    Stream<Step.PowerUp> powerUps() {
        return steps.stream().filter(Step.PowerUp.class::isInstance).map(Step.PowerUp.class::cast);
    }

    /** Whether a port with no cable was given an input. */
    boolean feedsUnconnected() {
        int connected = 0;
        for (Step step : steps) {
            if (step instanceof Step.PowerUp start) connected = start.connected();
            if (step instanceof Step.Feed feed && (feed.ports() & ~connected) != 0) return true;
        }
        return false;
    }
}
