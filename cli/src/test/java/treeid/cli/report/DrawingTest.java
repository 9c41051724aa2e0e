package treeid.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static treeid.cli.report.HardPlots.LATE;
import static treeid.cli.report.HardPlots.P;
import static treeid.cli.report.HardPlots.TIME;
import static treeid.cli.report.HardPlots.heat;
import static treeid.cli.report.HardPlots.line;

import java.math.RoundingMode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import treeid.cli.report.HeatMap.Cell;
import treeid.cli.report.LinePlot.Curve;
import treeid.cli.report.LinePlot.Mark;
import treeid.cli.report.LinePlot.Point;
import treeid.cli.report.LinePlot.Scale;
import treeid.support.Words;

class DrawingTest {
    private static final String BLUE = "#0072b2";

    private static String svg(Plot plot) {
        return Svg.file(Drawing.forFile(plot, List.of()));
    }

    private static LinePlot failingAt(double y, Mark... marks) {
        List<Point> points = List.of(
                Point.of(1, 2000),
                Point.of(2, 2100),
                Point.within(3, y, 5).failing(0.93),
                Point.of(4, 2300),
                Point.of(5, 2400));
        return new LinePlot("", P, TIME, List.of(Curve.of("pair", points)), List.of(marks), List.of());
    }

    @Test
    void theValueOfAFailingPointChangesNothing() {
        assertThat(svg(failingAt(7)))
                .isEqualTo(svg(failingAt(1e9)))
                .isEqualTo(svg(failingAt(Double.NaN)))
                .isEqualTo(svg(failingAt(7, new Mark("fastest", 3, 7))));
    }

    @Test
    void aFailingPointBreaksItsCurveAndHasAKey() {
        SvgFile svg = SvgFile.of(failingAt(7));
        assertThat(svg.texts()).contains("trials failed", "93%", "trials failed here, so no value is drawn");
        assertThat(svg.all("polyline", "stroke", BLUE))
                .isNotEmpty()
                .allSatisfy(line ->
                        assertThat(line.getAttribute("points").split(" ")).hasSize(2));
        assertThat(SvgFile.of(line(TIME, Point.of(1, 7).failing(1))).texts())
                .contains("pair: trials failed at every point", "nothing to plot");
    }

    @Test
    void aBoundIsAnArrowAndNoValue() {
        SvgFile svg = SvgFile.of(line(LATE, new Point(1, 0, 0, 0.0018)));
        assertThat(svg.texts()).contains("known only to be below this", "0.001");
        assertThat(svg.all("polygon", "fill", BLUE)).hasSize(1);
        assertThat(svg.all("circle")).as("the legend's marker alone").hasSize(1);
    }

    @Test
    void logAxesShowChances() {
        assertThat(SvgFile.of(HardPlots.tails()).texts()).contains("1", "1e-15", "1e-30");
        assertThat(SvgFile.of(line(LATE, Point.of(1, 0.42), Point.of(2, 0.58))).texts())
                .contains("0.42", "0.5", "0.58");
        assertThat(SvgFile.of(line(LATE, Point.of(1, 2e-12), Point.of(2, 4e-11)))
                        .texts())
                .contains("2e-12", "5e-11");
    }

    @Test
    void anyRangeHasTicksThatDiffer() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 500; i++) {
            double low = Math.pow(10, random.nextDouble(-40, 12));
            double high = low * (1 + Math.pow(10, random.nextDouble(-12, i % 3 == 0 ? 30 : 2)));
            PlotAxis axis = PlotAxis.over(DoubleStream.of(low, high).summaryStatistics(), random.nextBoolean())
                    .rounded();
            assertThat(List.of(axis.share(low), axis.share(high))).allMatch(share -> share >= 0 && share <= 1);
            assertThat(axis.ticks(184, label -> 26))
                    .as("%s", axis)
                    .hasSizeBetween(2, 8)
                    .doesNotHaveDuplicates()
                    .allMatch(tick -> Double.parseDouble(tick.label()) == tick.value());
        }
    }

    @Test
    void everyCurveIsInTheLegend() {
        LinePlot crowd = HardPlots.crowd();
        assertThat(SvgFile.of(crowd).texts())
                .containsAll(crowd.curves().stream().map(Curve::label).toList());
    }

    @Test
    void longLabelsKeepWhatDiffers() {
        assertThat(String.join("", SvgFile.of(HardPlots.failures()).texts()))
                .contains("cable-60.5m", "cable-120.5m", "…");
        assertThat(ShortLabels.shortened(
                        List.of(HardPlots.path("1000000000001m"), HardPlots.path("1000000000002m")), 28))
                .satisfiesExactly(
                        first -> assertThat(first).contains("1000000000001m"),
                        second -> assertThat(second).contains("1000000000002m"));
    }

    @Test
    void anyNameIsText() {
        String name = "</text><b a=\"&\">$x$ " + (char) 0xFFFF + (char) 0xD800 + (char) 0;
        SvgFile svg = SvgFile.of(new LinePlot(
                name,
                Scale.linear(name),
                TIME,
                List.of(Curve.of(name, List.of(Point.of(1, 1)))),
                List.of(),
                List.of(name)));
        assertThat(svg.texts()).filteredOn(Words.printable(name)::equals).hasSize(4);
        assertThat(svg.all("title")).extracting(Element::getTextContent).containsExactly(Words.printable(name));
    }

    @Test
    void theValueOfAFailingCellChangesNothing() {
        HeatMap map = heat(5, 12, TIME);
        List<Cell> others = map.cells().stream()
                .map(cell -> cell.failed() ? new Cell(cell.column(), cell.row(), 1e9, false, cell.noValue()) : cell)
                .toList();
        assertThat(svg(new HeatMap(map.title(), map.x(), map.y(), TIME, others, List.of())))
                .isEqualTo(svg(map));
    }

    @Test
    void cellsHaveNumbersAndKeys() {
        HeatMap map = heat(5, 12, TIME);
        SvgFile svg = SvgFile.of(map);
        assertThat(svg.texts())
                .containsAll(map.y().labels())
                .contains("93%", "<0.01%", "trials failed, with their share", "no value", TIME.title());
        assertThat(svg.all("text", "fill", "#ffffff"))
                .extracting(Element::getTextContent)
                .contains("2081");
        assertThat(svg.all("text", "fill", "#000000"))
                .extracting(Element::getTextContent)
                .contains("2833");
        assertThat(SvgFile.of(heat(9, 6, LATE)).texts()).contains("<0.0019", "0.25", "known only to be below this");
    }

    @Test
    void aLargeMapGrowsToLabelEveryRowAndColumn() {
        HeatMap map = heat(99, 99, TIME);
        assertThat(SvgFile.of(map).texts())
                .containsAll(map.x().labels())
                .containsAll(map.y().labels());
    }

    @Test
    void roundingClaimsNeitherNoneNorAll() {
        assertThat(Stream.of(1e-9, 0.00037, 0.9996, 1.0).map(ShortLabels::share))
                .containsExactly("<0.01%", "0.037%", ">99%", "100%");
        assertThat(ShortLabels.rounded(0.9996, 2, RoundingMode.HALF_EVEN)).isEqualTo("0.9996");
    }
}
