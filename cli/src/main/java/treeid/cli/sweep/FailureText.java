package treeid.cli.sweep;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import treeid.cli.shell.Text;
import treeid.contention.grid.FailureOnset;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.support.Lists;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.diagnosis.ElectionFigures.Failure;

/** A sweep's failures and false alarms in words. */
record FailureText(SweepOutcome outcome, GridResults study) {
    FailureText(SweepOutcome outcome) {
        this(outcome, outcome.study().withoutDeadlines());
    }

    /** Some sentences, and the command that shows a failure of which they speak. */
    record Finding(String text, Optional<String> replay) {
        String lead() {
            return text + (replay.isPresent() ? " To see one:" : "");
        }
    }

    /** One for each bus, edition and back-off rule with failures, and one for each with false alarms. */
    List<Finding> findings() {
        List<Finding> inSearch =
                study.failingOnlyInSearch().stream().map(this::inSearch).toList();
        return Lists.concat(onsets(Measure.FAILED), inSearch, onsets(Measure.FALSE_ALARMS));
    }

    private List<Finding> onsets(Measure mishap) {
        return FailureOnset.slices(study).stream()
                .flatMap(slice -> FailureOnset.of(slice, mishap).stream())
                .map(onset -> onset(onset, mishap))
                .toList();
    }

    /** Empty if no trial of the grid failed. */
    Optional<String> total() {
        List<PointResult> failing =
                study.results().stream().filter(PointResult::fails).toList();
        if (failing.isEmpty()) return Optional.empty();
        long trials = failing.stream().mapToLong(Measure.FAILED::count).sum();
        return Optional.of(Words.count(trials, "trial") + " failed, at "
                + someOf(failing.size(), study.results().size(), "point") + ": " + causes(failing)
                + ". Election times leave such trials out.");
    }

    /** What can be said of the buses and settings in which nothing failed, if there are any. */
    Optional<String> clean() {
        List<Slice> all = FailureOnset.slices(study);
        List<Slice> clean = all.stream().filter(slice -> !study.fails(slice)).toList();
        if (clean.isEmpty()) return Optional.empty();
        String where = clean.size() == all.size()
                ? ""
                : " in " + list(clean.stream().map(Slice::label).toList());
        List<PointResult> results =
                clean.stream().flatMap(slice -> slice.results().stream()).toList();
        return Optional.of(
                "No trial failed" + where + ". With this many trials, the chance of failure at each point is "
                        + bound(Measure.FAILED, results) + ".");
    }

    private static String bound(Measure mishap, List<PointResult> results) {
        return "below " + Numbers.digits(mishap.bound(results), 2) + " (95% bound)";
    }

    private Finding onset(FailureOnset onset, Measure mishap) {
        Slice slice = onset.slice();
        PointResult first = onset.first();
        String lead = slice.results().size() == 1
                ? ""
                : extent(onset, mishap) + MeasureText.place(first, slice.along()) + ", ";
        return new Finding(slice.label() + ": " + lead + count(first, mishap) + ".", replay(first, mishap));
    }

    private static String extent(FailureOnset onset, Measure mishap) {
        List<PointResult> results = onset.slice().results();
        boolean failed = mishap.equals(Measure.FAILED);
        if (onset.edge().isEmpty()) {
            long seen =
                    results.stream().filter(result -> mishap.count(result) > 0).count();
            String where = seen == results.size() ? "every point" : someOf(seen, results.size(), "point");
            return (failed ? "trials fail at " : "there are false loop alarms at ") + where + ". At the worst, ";
        }
        FailureOnset.Edge edge = onset.edge().get();
        return (failed ? "failures" : "false loop alarms") + " begin at "
                + edge.axis().phrase(onset.first().point()) + "; none was seen at "
                + edge.axis().phrase(edge.lastClean()) + (edge.rising() ? " or less" : " or more")
                + ", where the chance is " + bound(mishap, results) + ". At ";
    }

    private Finding inSearch(Optimum optimum) {
        PointResult fair = optimum.fair();
        String text =
                study.setting(fair.point()) + ": no trial in the table failed, but some in the search did, at p_fast "
                        + Words.list(optimum.passedOver(), Numbers::number) + ". ";
        text += fair.fails()
                ? "With a fair coin, " + count(fair, Measure.FAILED) + "."
                : "Sweep those with more trials to replay one.";
        return new Finding(text, replay(fair, Measure.FAILED));
    }

    private Optional<String> replay(PointResult result, Measure mishap) {
        OptionalLong trial = mishap.firstTrial(result);
        if (trial.isEmpty()) return Optional.empty();
        List<String> which = List.of("--seed", "" + outcome.sweep().seed(), "--trial", "" + trial.getAsLong());
        return Optional.of(Text.command(Lists.concat(outcome.rows().runCommand(result.point()), which)));
    }

    private static String count(PointResult result, Measure mishap) {
        boolean failed = mishap.equals(Measure.FAILED);
        return someOf(mishap.count(result), result.trials(), "trial")
                + (failed ? " failed, or " : " had a false loop alarm, or ")
                + MeasureText.percent(mishap.at(result))
                + (failed ? ": " + causes(List.of(result)) : "");
    }

    /** Such as "3 with two roots and 40 stuck". */
    static String causes(List<PointResult> results) {
        return Words.list(PointResult.causes(results), cause -> {
            String count = grouped(
                    results.stream().mapToLong(result -> result.count(cause)).sum());
            return switch (cause) {
                case TWO_ROOTS -> count + " with two roots";
                case LOOPS -> count + " with a loop";
                case STUCK, UNSETTLED -> count + " " + heading(cause);
            };
        });
    }

    static String heading(Failure cause) {
        return Words.word(cause).replace('-', ' ');
    }

    /** Names of settings, which may hold commas themselves. */
    static String list(List<String> settings) {
        return Words.list(settings, name -> name.contains(",") ? "(" + name + ")" : name);
    }

    private static String someOf(long some, long all, String noun) {
        return grouped(some) + " of " + Words.count(all, noun);
    }

    private static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
