package treeid.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import treeid.cli.bus.Rigs;
import treeid.cli.report.HeatMap;
import treeid.cli.report.LinePlot;
import treeid.cli.report.Panels;
import treeid.cli.report.Plot;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Help;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.internal.Axis;

/** What the pictures and the report hold, checked without drawing. */
class SweepPlotTest {
    /** Runs the sampling of a sweep command, and keeps what it found. */
    private static final class Probe implements Command {
        private final List<SweepOutcome> outcomes = new ArrayList<>();

        @Override
        public Help help() {
            return new SweepCommand().help();
        }

        @Override
        public Exit run(Arguments arguments, Terminal terminal) {
            Sampling sampling = new Sampling(arguments, terminal);
            try (Outputs outputs = new Outputs(arguments, terminal, List.of())) {
                outcomes.add(sampling.run(
                        sampling.sweep(new Rigs(arguments))
                                .keepDistributions(true)
                                .build(),
                        GridOptions.read(arguments, 1, terminal),
                        outputs,
                        new Rigs(arguments),
                        (point, trial) -> {}));
            }
            return Exit.SUCCESS;
        }
    }

    private static SweepOutcome sweep(String words) {
        Probe probe = new Probe();
        probe.execute(
                List.of((words + " --seed 1 --trials 400").split(" ")),
                new Terminal(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        OutputStream.nullOutputStream(),
                        "",
                        false));
        return probe.outcomes.get(0);
    }

    private static Layout layout(SweepOutcome outcome) {
        return Layout.of(outcome.grid(), !outcome.optima().isEmpty());
    }

    private static Plot plot(SweepOutcome outcome) {
        return new SweepPlot(outcome, layout(outcome), Measure.of(outcome.sweep())).plot();
    }

    private static String report(String words) {
        SweepOutcome outcome = sweep(words);
        return new SweepReport(outcome, layout(outcome), plot -> Optional.of(new byte[] {1})).page();
    }

    @Test
    void aCurveHasTheMeansTheirBandAndTheLeastPoint() {
        SweepOutcome outcome = sweep("pair --p-fast 0.95,0.05,0.6");
        LinePlot plot = (LinePlot) plot(outcome);
        var best = outcome.points().stream()
                .filter(result -> result.point().settings().pFast() == 0.6)
                .findFirst()
                .orElseThrow()
                .electionNs()
                .orElseThrow();
        assertThat(plot.curves().get(0).points()).extracting(LinePlot.Point::x).containsExactly(0.05, 0.6, 0.95);
        assertThat(plot.curves().get(0).points())
                .contains(LinePlot.Point.within(0.6, best.mean(), best.ci95().orElseThrow()));
        assertThat(plot.marks()).containsExactly(new LinePlot.Mark("least measured", 0.6, best.mean()));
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
                .containsExactly("pair", "chain:3");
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
                .filter(result -> Axis.CABLE.number(result.point()) == 4)
                .findFirst()
                .orElseThrow();
        assertThat(map.cells()).hasSize(9).contains(new HeatMap.Cell(0, 2, Measure.MEAN.value(corner), false, 0));
    }

    @Test
    void aDeadlineGoesOnALogAxis() {
        SweepOutcome outcome = sweep("pair --p-fast 0.5 --deadline 5us");
        LinePlot plot = (LinePlot) plot(outcome);
        assertThat(plot.y().logarithmic()).isTrue();
        assertThat(plot.curves().get(0).points().get(0).y())
                .isEqualTo(outcome.points().get(0).late().orElseThrow().value());
    }

    @Test
    void theVerdictClaimsNoMoreThanTheTrialsShow() {
        assertThat(report("chain:3 --p-fast 0.5,0.99")).contains("at p_fast 0.99, which is", "below a fair coin");
        assertThat(report("chain:3 --p-fast 0.5,0.51")).doesNotContain("below a fair coin");
        assertThat(report("pair --p-fast 0.3,0.6")).contains("a fair coin was not tried");
        assertThat(report("pair --p-fast 0.3,0.5 --force-root n0")).contains("the coin made no difference");
        assertThat(report("chain:3 --p-fast 0.3,0.5 --deadline 10us")).contains("came out as 0 at every chance");
        assertThat(report("ring:3 --p-fast 0.5"))
                .contains("no trial elected a root", "(no root)", "400 trials elected no root");
    }

    @Test
    void theReportStandsAloneAndNamesStayText() {
        assertThat(report("\"</script>\"--\"<b>{{seed}}$1\" --p-fast 0.5"))
                .contains(
                        "<td>&lt;/script&gt;</td>",
                        "<td>&lt;b&gt;{{seed}}$1</td>",
                        "--seed 1",
                        "treeid " + Help.versionNumber(),
                        "data:image/png;base64,")
                .doesNotContain("</script>", "<b>", "http:", "https:");
    }

    @Test
    void theTailFallsFromOne() {
        List<Double> shares = SweepReport.tail(
                        sweep("pair --p-fast 0.5").points().get(0))
                .points()
                .stream()
                .map(LinePlot.Point::y)
                .toList();
        assertThat(shares).startsWith(1.0).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(shares.get(shares.size() - 1)).isLessThan(0.01);
    }
}
