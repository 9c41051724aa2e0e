package treeid.serial.protocol;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Violation;
import treeid.support.Words;

/** Counts the trials in which a rig broke each rule. */
public final class BrokenRules {
    private record Count(Violation first, long trials) {}

    private final Map<Rule, Count> counts = new EnumMap<>(Rule.class);
    private @Nullable RigMonitor current;
    private long trials;

    /** The trial before has ended. */
    void begin(RigMonitor trial) {
        addCurrentTo(counts);
        current = trial;
        trials++;
    }

    private void addCurrentTo(Map<Rule, Count> sums) {
        if (current == null) return;
        current.conclude();
        BinaryOperator<Count> again = (old, added) -> new Count(old.first(), old.trials() + 1);
        for (Violation violation : current.violations()) sums.merge(violation.rule(), new Count(violation, 1), again);
    }

    /** Each follows "the rig". */
    public List<String> sentences() {
        Map<Rule, Count> sums = new EnumMap<>(counts);
        addCurrentTo(sums);
        return sums.values().stream()
                .map(count -> "broke the rule " + count.first().rule().label() + " in " + count.trials() + " of "
                        + Words.count(trials, "trial") + ", first "
                        + count.first().detail())
                .toList();
    }
}
