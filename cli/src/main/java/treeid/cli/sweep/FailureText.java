package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.shell.Text;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.FailureOnset;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Failures.Cause;
import treeid.contention.sweep.internal.Measure.Value;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;

/** A sweep's failures in words. */
record FailureText(SweepOutcome outcome, Study study) {
    static final String RARER_ONES = " Rarer failures may happen at the other values too.";

    /** Some sentences, and the command that shows a failure of which they speak. */
    record Finding(String text, Optional<String> replay) {}

    /** One for each bus, edition and back-off rule with failures. */
    List<Finding> findings() {
        Stream<FailureOnset> onsets = Failures.any(study.results())
                ? FailureOnset.slices(study).stream().flatMap(slice -> FailureOnset.of(slice).stream())
                : Stream.empty();
        return Stream.concat(
                        onsets.map(this::onset),
                        study.failingOnlyInSearch().stream().map(this::inSearch))
                .toList();
    }

    /** Empty if no trial of the grid failed. */
    Optional<String> total() {
        List<PointResult> failing =
                study.results().stream().filter(Failures::any).toList();
        if (failing.isEmpty()) return Optional.empty();
        return Optional.of(Words.count(
                        failing.stream().mapToLong(Failures::count).sum(), "trial") + " failed, at "
                + grouped(failing.size()) + " of " + Words.count(study.results().size(), "point") + ": "
                + causes(failing) + ". Election times leave such trials out.");
    }

    /** What can be said of the buses and settings in which nothing failed, if there are any. */
    Optional<String> clean() {

        List<Slice> all = FailureOnset.slices(study);
        List<Slice> clean = all.stream().filter(slice -> !study.fails(slice)).toList();
        if (clean.isEmpty()) return Optional.empty();
        String where = clean.size() == all.size()
                ? ""
                : " in " + list(clean.stream().map(Slice::label).toList());
        return Optional.of(
                "No trial failed" + where + ". With this many trials, the chance of failure at each point is "
                        + bound(clean.stream()
                                .flatMap(slice -> slice.results().stream())
                                .toList()) + ".");
    }

    private static String bound(List<PointResult> clean) {
        return "below " + Numbers.digits(Failures.bound(clean), 2) + " (95% bound)";
    }

    private Finding onset(FailureOnset onset) {
        Slice slice = onset.slice();
        PointResult first = onset.first();
        String where = onset.edge()
                .map(edge -> "failures begin at " + edge.axis().phrase(first.point()) + "; none was seen at "
                        + edge.axis().phrase(edge.lastClean()) + (edge.rising() ? " or less" : " or more")
                        + ", where the chance is " + bound(slice.clean()) + ". At ")
                .orElse("trials fail at "
                        + (slice.clean().isEmpty()
                                ? "every point"
                                : grouped(slice.failing().size()) + " of "
                                        + Words.count(slice.results().size(), "point"))
                        + ". At the worst, ");
        String lead = slice.results().size() == 1 ? "" : where + MeasureText.place(first, slice.along()) + ", ";
        return new Finding(slice.label() + ": " + lead + count(first) + ".", replay(first));
    }

    private Finding inSearch(Optimum optimum) {
        PointResult fair = optimum.fair();
        return new Finding(
                study.setting(fair.point()) + ": no trial in the table failed, but some in the search did, at p_fast "
                        + Words.list(optimum.passedOver().stream()
                                .map(Numbers::number)
                                .toList()) + "."
                        + (Failures.any(fair)
                                ? " With a fair coin, " + count(fair) + "."
                                : " Sweep those with more trials to replay one."),
                replay(fair));
    }

    private Optional<String> replay(PointResult result) {
        if (result.firstUnelected().isEmpty()) return Optional.empty();
        List<String> words = new ArrayList<>(outcome.rows().runCommand(result.point()));
        words.addAll(List.of(
                "--seed", String.valueOf(outcome.sweep().seed()),
                "--trial", String.valueOf(result.firstUnelected().orElseThrow())));
        return Optional.of(Text.command(words));
    }

    private static String count(PointResult result) {
        return grouped(Failures.count(result)) + " of " + Words.count(result.trials(), "trial") + " failed, or "
                + MeasureText.percent(Value.of(result.unelected())) + ": " + causes(List.of(result));
    }

    /** Such as "3 with two roots and 40 stuck". */
    static String causes(List<PointResult> results) {
        return Words.list(Failures.causes(results).stream()
                .map(cause -> grouped(cause.count(results))
                        + switch (cause) {
                            case TWO_ROOTS -> " with two roots";
                            case STUCK -> " stuck";
                            case UNSETTLED -> " unsettled at the time limit";
                            case LOOPS -> " with a loop";
                        })
                .toList());
    }

    static String heading(Cause cause) {
        return Words.word(cause).replace('-', ' ');
    }

    /** Names of settings, which may hold commas themselves. */
    static String list(List<String> settings) {
        return Words.list(settings.stream()
                .map(name -> name.contains(",") ? "(" + name + ")" : name)
                .toList());
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
