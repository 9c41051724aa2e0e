package treeid.cli.lab;

import treeid.cli.report.LinePlot;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Interval;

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

    LinePlot.Point point(double x, TrialStatistics row) {
        Interval wrong = row.pWrong();
        TrialStatistics.Mean mean = this == ROUNDS ? row.rounds() : row.messages();
        LinePlot.Point point = this == P_WRONG
                ? new LinePlot.Point(x, wrong.value(), wrong.low(), wrong.high())
                : LinePlot.Point.within(x, mean.value(), mean.halfWidth95());
        return point.failing((double) row.unanswered() / (double) row.trials());
    }
}
