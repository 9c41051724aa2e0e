package treeid.contention.proof;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.check.Lasso;
import treeid.check.Step;
import treeid.contention.analysis.Bounds;

/** The runs of one search that break a property. */
final class FailingRuns {
    private final Search search;
    private final Map<Property, Optional<List<Step>>> ending = new EnumMap<>(Property.class);
    private final Map<Double, Boolean> endless = new HashMap<>();

    FailingRuns(Search search) {
        this.search = search;
    }

    boolean breaks(Property property, double pFast) {
        return finiteRun(property).isPresent() || (property.isBrokenByEndlessRun() && hasEndlessRun(pFast));
    }

    /** A run with the fewest moves, for a property that it {@link #breaks}. It is then staged in the emulator, if that can be done. */
    Counterexample counterexample(Property property, double pFast) {
        Lasso run = finiteRun(property)
                .map(steps -> new Lasso(steps, List.of()))
                .orElseGet(() -> search.space
                        .runAvoiding(search.space.deadEnds(), search.model.chances.at(pFast))
                        .orElseThrow());
        return new Counterexample(property, ModelRun.of(search, run), pFast);
    }

    private Optional<List<Step>> finiteRun(Property property) {
        return ending.computeIfAbsent(
                property,
                key -> search.space
                        .shortestTrace(
                                property == Property.NO_FALSE_LOOP
                                        ? search.falseAlarms()
                                        : search.endings(search.space, end -> end.breaks(property)))
                        .filter(steps -> search.space.isComplete() || search.isShortEnough(steps)));
    }

    private boolean hasEndlessRun(double pFast) {
        return endless.computeIfAbsent(
                Bounds.standingFor(pFast),
                chance -> search.elections()
                        .flatMap(known -> known.endlessRun(chance))
                        .isPresent());
    }
}
