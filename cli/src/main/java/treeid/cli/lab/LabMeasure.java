package treeid.cli.lab;

import treeid.cli.report.LinePlot;
import treeid.lab.experiment.TrialStatistics;

/** What a plot of elections draws. */
enum LabMeasure {
    MESSAGES("Messages in an election", "Mean messages"),
    ROUNDS("Rounds in an election", "Mean rounds"),
    P_WRONG("Wrong answers", "Chance of a wrong answer");

    final String title;
    final String axis;

    LabMeasure(String title, String axis) {
        this.title = title;
        this.axis = axis;
    }

    LinePlot.Point point(double x, TrialStatistics statistics) {
        TrialStatistics.Mean mean = this == ROUNDS ? statistics.rounds() : statistics.messages();
        LinePlot.Point point = this == P_WRONG
                ? new LinePlot.Point(
                        x,
                        statistics.pWrong().value(),
                        statistics.pWrong().low(),
                        statistics.pWrong().high())
                : LinePlot.Point.within(x, mean.value(), mean.halfWidth95());
        return point.failing((double) (statistics.failed() + statistics.unfinished()) / (double) statistics.trials());
    }
}
