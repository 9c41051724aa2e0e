package treeid.cli.lab;

import treeid.cli.report.LinePlot;
import treeid.lab.internal.experiment.TrialStatistics;

/** What a plot of elections draws. */
enum Measure {
    MESSAGES("messages", "Messages in an election", "Mean messages"),
    ROUNDS("rounds", "Rounds in an election", "Mean rounds"),
    P_WRONG("p-wrong", "Wrong answers", "Chance of a wrong answer");

    final String word;
    final String title;
    final String axis;

    Measure(String word, String title, String axis) {
        this.word = word;
        this.title = title;
        this.axis = axis;
    }

    LinePlot.Point point(double x, TrialStatistics statistics) {
        TrialStatistics.Mean mean = this == ROUNDS ? statistics.rounds() : statistics.messages();
        LinePlot.Point point = this == P_WRONG
                ? new LinePlot.Point(x, statistics.pWrong(), statistics.pWrongBound(-1), statistics.pWrongBound(1))
                : LinePlot.Point.within(x, mean.value(), mean.halfWidth95());
        return point.failing((double) (statistics.failed() + statistics.unfinished()) / (double) statistics.trials());
    }
}
