package treeid.serial.check;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a {@link Conformance} run found. */
public final class ConformanceReport {
    /**
     * One case of a check, and whether the rig was seen to get it right. A case that is tried on each port lists them.
     *
     * @param covered on every port, if it has ports
     */
    public record Case(
            String check, String name, boolean covered, List<Integer> portsCovered, List<Integer> portsMissed) {}

    private final List<CheckResult> results;
    private final int episodes;
    private final List<Case> cases;
    private final List<String> outOfScope;
    private final @Nullable UncheckedIOException linkFault;

    ConformanceReport(
            List<CheckResult> results,
            int episodes,
            List<Case> cases,
            List<String> outOfScope,
            @Nullable UncheckedIOException linkFault) {
        this.results = List.copyOf(results);
        this.episodes = episodes;
        this.cases = List.copyOf(cases);
        this.outOfScope = List.copyOf(outOfScope);
        this.linkFault = linkFault;
    }

    /** For a rig that could not be reached. */
    public static ConformanceReport notRun(List<Check> checks, UncheckedIOException linkFault) {
        return new ConformanceReport(
                checks.stream().map(check -> check.skipped("the link failed")).toList(),
                0,
                List.of(),
                List.of(),
                linkFault);
    }

    public List<CheckResult> results() {
        return results;
    }

    /** Without those that count throws or shrink a failure. */
    public int episodes() {
        return episodes;
    }

    public List<Case> cases() {
        return cases;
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

    /** What no case of this run looks at, in words. */
    public List<String> outOfScope() {
        return outOfScope;
    }

    /** What ended the run early. The failures that were found until then are kept, and the unfinished checks are skipped. */
    public Optional<UncheckedIOException> linkFault() {
        return Optional.ofNullable(linkFault);
    }
}
