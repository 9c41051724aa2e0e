package treeid.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import treeid.cli.bus.Links;
import treeid.cli.report.DotPlot;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot;
import treeid.cli.report.NoValue;
import treeid.cli.report.Panels;
import treeid.cli.report.Plot;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Help;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.contention.grid.Axis;
import treeid.contention.grid.Measure;
import treeid.contention.sweep.Optimum;
import treeid.contention.sweep.PointResult;
import treeid.phy.Length;
import treeid.phy.bus.Setting;

/** What the pictures hold, checked without drawing. */
class SweepPlotTest {
    /** Runs the sampling of a sweep command, and keeps what it found. */
    private static final class Probe implements Command {
        private final List<SweepOutcome> outcomes = new ArrayList<>();

        @Override
        public Help help() {
            return new SweepCommand().help();
        }

        @Override
        public ExitStatus run(Arguments arguments, Terminal terminal) {
            Sampling sampling = new Sampling(arguments, terminal);

            try (Outputs outputs = new Outputs(arguments, terminal, List.of());
                    Links links = new Links(arguments, terminal, outputs)) {
                outcomes.add(sampling.run(
                        new SweepRows(sampling.sweep().keepDistributions(true).build(), sampling.asked, List.of()),
                        outputs,
                        links,
                        (point, trial) -> {}));
            }
            return ExitStatus.SUCCESS;
        }
    }

    private static SweepOutcome sweep(String words) {
        Probe probe = new Probe();
        probe.execute(
                List.of((words + " --ideal --seed 1" + (words.contains("--trials") ? "" : " --trials 400")).split(" ")),
                new Terminal(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream(),
                        "",
                        false));
        return probe.outcomes.get(0);
    }

    private static Plot plot(SweepOutcome outcome) {
        return plot(outcome, outcome.study().cost());
    }

    private static Plot plot(SweepOutcome outcome, Measure measure) {
        return new SweepPlot(outcome, measure).withMishaps(Optional.empty());
    }

    private static List<? extends Plot> panels(Plot plot) {
        return ((Panels) plot).panels();
    }

    @Test
    void aCurveHasTheMeansTheirBandAndTheLeastPoint() {
        SweepOutcome outcome = sweep("pair --p-fast 0.95,0.05,0.6");
        LinePlot plot = (LinePlot) plot(outcome);
        var best = outcome.points().stream()
                .filter(result -> result.point().settings().get(Setting.P_FAST) == 0.6)
                .findFirst()
                .orElseThrow()
                .electionNs()
                .orElseThrow();
        assertThat(plot.curves().get(0).points()).extracting(LinePlot.Point::x).containsExactly(0.05, 0.6, 0.95);
        assertThat(plot.curves().get(0).points())
                .contains(LinePlot.Point.within(0.6, best.mean(), best.ci95().orElseThrow()));
        assertThat(plot.marks()).containsExactly(new LinePlot.Mark("best of those tried: 0.6", 0.6, best.mean()));
    }

    @Test
    void theOptimumIsMarkedEvenOffTheGrid() {
        LinePlot plot = (LinePlot) plot(sweep("chain:3 --p-fast 0.3,0.5 --optimize"));
        assertThat(plot.marks()).extracting(LinePlot.Mark::label).containsExactly("best p_fast: 0.99");
    }

    @Test
    void busesOfVeryDifferentScaleGetAPanelEach() {
        assertThat(((Panels) plot(sweep("pair chain:3 --p-fast 0.02,0.5"))).panels())
                .extracting(Plot::title)
                .containsExactly("pair (its own scale)", "chain:3 (its own scale)");
    }

    @Test
    void theOneVaryingParameterIsTheAxis() {
        LinePlot plot = (LinePlot) plot(sweep("pair --p-fast 0.5 --cable 1m,2m,4m --edition 1394a,1995"));
        assertThat(plot.x().title()).isEqualTo("cable length (m)");
        assertThat(plot.curves())
                .extracting(LinePlot.Curve::label)
                .containsExactlyInAnyOrder("pair, edition 1394a", "pair, edition 1995");
    }

    @Test
    void twoParametersMakeAHeatMap() {
        SweepOutcome outcome = sweep("pair --p-fast 0.2,0.4,0.6 --cable 4m,1m,2m");
        HeatMap map = (HeatMap) plot(outcome);
        assertThat(map.y().labels()).containsExactly("1", "2", "4");
        PointResult corner = outcome.points().stream()
                .filter(result -> result.point().settings().get(Setting.CABLE).equals(Length.parse("4m")))
                .findFirst()
                .orElseThrow();
        assertThat(map.cells())
                .hasSize(9)
                .contains(
                        new HeatMap.Cell(0, 2, corner.electionNs().orElseThrow().mean(), false, Optional.empty()));
    }

    @Test
    void aDeadlineGoesOnALogAxis() {
        SweepOutcome outcome = sweep("pair --p-fast 0.5,0.6 --deadline 5us");
        LinePlot plot = (LinePlot) plot(outcome);
        assertThat(plot.y().logarithmic()).isTrue();
        assertThat(plot.curves().get(0).points().get(0).y())
                .isEqualTo(outcome.points().get(0).late().orElseThrow().value());
    }

    @Test
    void everyFailingCellIsMarkedAndFailuresHaveAPanel() {
        SweepOutcome outcome = sweep("pair --edition 1995 --cable 10m,60m,120m --p-fast 0.1,0.5,0.9");
        List<Double> shares = outcome.points().stream()
                .map(result -> result.unelected().value())
                .toList();
        assertThat(shares).contains(0.0).anyMatch(share -> share > 0.8);
        for (String measure : List.of("mean", "p99", "root:n0")) {
            List<? extends Plot> panels = panels(plot(outcome, Measure.parse(measure)));
            assertThat(((HeatMap) panels.get(0)).cells())
                    .extracting(cell -> failedShare(cell.noValue()))
                    .isEqualTo(shares);
            HeatMap failures = (HeatMap) panels.get(1);
            assertThat(failures.cells()).extracting(HeatMap.Cell::value).isEqualTo(shares);
            assertThat(String.join(" ", failures.notes()))
                    .contains("with two roots", "Where none was seen, the chance is below 0.0092");
        }
        assertThat(plot(outcome, Measure.FAILED)).isInstanceOf(HeatMap.class);
    }

    @Test
    void theRingIsNeverOnAFailingPoint() {
        SweepOutcome outcome = sweep("pair --cable 145m --p-fast 0.1,0.2,0.4,0.8 --trials 1000");
        assertThat(Measure.MEAN.at(outcome.points().get(2)).value())
                .isLessThan(Measure.MEAN.at(outcome.points().get(3)).value());
        LinePlot times = (LinePlot) panels(plot(outcome)).get(0);
        assertThat(times.marks())
                .extracting(LinePlot.Mark::x, LinePlot.Mark::label)
                .containsExactly(tuple(0.8, "best without a failure: 0.8"));
        assertThat(times.curves().get(0).points())
                .extracting(point -> failedShare(point.noValue()))
                .containsExactly(0.0, 0.001, 0.001, 0.0);
    }

    @Test
    void twoNodesCoinsMakeOneMapOfWhoBecomesRoot() {
        HeatMap map = (HeatMap)
                plot(sweep("pair --set n0.p_fast=0.1:0.9:0.4 --set n1.p_fast=0.1:0.9:0.4"), Measure.parse("root:n0"));
        assertThat(List.of(map.x().title(), map.y().title())).containsExactly("n0.p_fast", "n1.p_fast");
        assertThat(map.cells()).hasSize(9).allSatisfy(cell -> {
            double a = 0.1 + 0.4 * cell.column();
            double b = 0.1 + 0.4 * cell.row();
            assertThat(cell.value()).isCloseTo((1 - a) * b / ((1 - a) * b + a * (1 - b)), within(0.07));
        });
    }

    @Test
    void rulesStandSideBySide() {
        DotPlot plot = (DotPlot) plot(sweep("pair --backoff standard,814ns/1221ns/1628ns"));
        assertThat(plot.rows())
                .extracting(DotPlot.Row::label)
                .containsExactly("pair, backoff standard", "pair, backoff 814ns/1221ns/1628ns");
        assertThat(plot.rows().get(1).value().high())
                .isLessThan(plot.rows().get(0).value().low());
    }

    @Test
    void theBestCoinIsACurveWithItsBand() {
        SweepOutcome outcome = sweep("pair --cable 1m,60m --optimize --p-fast 0.4,0.5");
        LinePlot plot = (LinePlot) plot(outcome, Measure.parse("best-p"));
        assertThat(plot.x().title()).isEqualTo("cable length (m)");
        Optimum far = outcome.optima().get(1);
        assertThat(plot.curves().get(0).points())
                .hasSize(2)
                .endsWith(new LinePlot.Point(
                        60, far.pFast().value(), far.pFast().low(), far.pFast().high()));
    }

    @Test
    void aSettingThatFailsStaysOnTheBestCoinsCurve() {
        Plot plot = plot(sweep("pair --cable 1m,165m --optimize --p-fast 0.4,0.6"), Measure.parse("best-p"));
        assertThat(((LinePlot) panels(plot).get(0)).curves()).singleElement().satisfies(curve -> {
            assertThat(curve.label()).isEqualTo("pair");
            assertThat(curve.points())
                    .extracting(point -> failedShare(point.noValue()) > 0)
                    .containsExactly(false, true);
        });
    }

    @Test
    void sizesOfAShapeMakeOneCurve() {
        String buses = "chain:2 chain:4 star:2 star:4 --p-fast ";
        for (Plot plot : List.of(
                plot(sweep(buses + "0.5")),
                panels(plot(sweep(buses + "0.3,0.5,0.7"))).get(0))) {
            LinePlot bySize = (LinePlot) plot;
            assertThat(bySize.x().title()).isEqualTo("number of nodes");
            assertThat(bySize.curves())
                    .extracting(curve -> curve.label().replace(", p_fast 0.5", ""))
                    .containsExactly("chain:N", "star:N");
            assertThat(bySize.curves().get(1).points())
                    .extracting(LinePlot.Point::x)
                    .containsExactly(2.0, 4.0);
        }
        assertThat(plot(sweep("chain:2 star:4 --p-fast 0.5"))).isInstanceOf(DotPlot.class);
    }

    @Test
    void aChanceOfZeroIsDrawnAsItsBound() {
        HeatMap map = (HeatMap) plot(sweep("chain:3 --deadline 20us --cable 1m,2m,3m --p-fast 0.2,0.4,0.6"));
        assertThat(map.cells()).hasSize(9).allMatch(cell -> cell.upperBound() && cell.value() > 0.009);
        assertThat(map.notes()).anyMatch(note -> note.contains("only counted"));
    }

    @Test
    void failedTrialsStayInTheTail() {
        PointResult result =
                sweep("pair --edition 1995 --cable 120m --p-fast 0.5").points().get(0);
        LinePlot.Curve tail = TrialSpread.tail(result, List.of(Axis.P_FAST));
        double failed = result.unelected().value();
        assertThat(tail.label()).endsWith("% failed)");
        assertThat(tail.points())
                .noneMatch(point -> point.y() < failed)
                .anyMatch(point -> failedShare(point.noValue()) == failed);
    }

    @Test
    void theTailFallsFromOne() {
        List<Double> shares =
                TrialSpread.tail(sweep("pair --p-fast 0.5").points().get(0), List.of(Axis.P_FAST)).points().stream()
                        .map(LinePlot.Point::y)
                        .toList();
        assertThat(shares).startsWith(1.0).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(shares.get(shares.size() - 1)).isLessThan(0.01);
    }

    private static double failedShare(Optional<NoValue> noValue) {
        return noValue.map(NoValue::failedShare).orElse(0.0);
    }
}
