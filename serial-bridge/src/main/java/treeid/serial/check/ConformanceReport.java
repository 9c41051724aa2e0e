package treeid.serial.check;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * All that a {@link Conformance} run found.
 *
 * @param episodes without those that count throws or shrink a failure
 * @param outOfScope what no case of this run looks at, in words
 * @param linkFault what ended the run early; the failures found until then are kept, and the unfinished checks are skipped
 */
public record ConformanceReport(
        List<CheckResult> results,
        int episodes,
        List<Case> cases,
        List<String> outOfScope,
        Optional<UncheckedIOException> linkFault) {
    /**
     * One case of a check, and whether the rig was seen to get it right. A case that is tried on each port lists them.
     *
     * @param covered on every port, if it has ports
     */
    public record Case(
            String check, String name, boolean covered, List<Integer> portsCovered, List<Integer> portsMissed) {}

    /** For a rig that could not be reached. */
    public static ConformanceReport notRun(List<Check> checks, UncheckedIOException linkFault) {
        List<CheckResult> results =
                checks.stream().map(check -> check.skipped("the link failed")).toList();
        return new ConformanceReport(results, 0, List.of(), List.of(), Optional.of(linkFault));
    }

    /** A case that is tried on each port counts once for each. */
    public int caseCount() {
        return cases.stream()
                .mapToInt(one -> Math.max(
                        1, one.portsCovered().size() + one.portsMissed().size()))
                .sum();
    }

    public int coveredCount() {
        return cases.stream()
                .mapToInt(one ->
                        Math.max(one.covered() ? 1 : 0, one.portsCovered().size()))
                .sum();
    }
}
