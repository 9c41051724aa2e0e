package treeid.cli.report;

import java.awt.Color;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.knowm.xchart.HeatMapChart;
import org.knowm.xchart.style.HeatMapStyler;
import org.knowm.xchart.style.Styler;

/** Turns a heat map with at least one cell into a chart. */
final class HeatChart {
    private HeatChart() {}

    static HeatMapChart of(HeatMap map, int width, int height) {
        // Without a theme, this chart hides its title, axes and legend.
        HeatMapChart chart = new HeatMapChart(width, height, Styler.ChartTheme.XChart);
        chart.setTitle(Labels.fit(map.title(), ChartTheme.titleLength(width)));
        chart.setXAxisTitle(map.x().title());
        chart.setYAxisTitle(map.y().title());
        HeatMapStyler style = chart.getStyler();
        ChartTheme.apply(style);
        style.setPlotContentSize(1);
        style.setPlotGridLinesVisible(false);
        style.setAxisTicksMarksVisible(false);
        // Viridis, which keeps its order in grey and for the colour-blind.
        style.setRangeColors(Stream.of(0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725)
                .map(Color::new)
                .toArray(Color[]::new));
        DoubleSummaryStatistics values =
                map.cells().stream().mapToDouble(HeatMap.Cell::value).summaryStatistics();
        // The legend prints its ends in full, so they are rounded outward to two digits of the span.
        double span = values.getMax() - values.getMin();
        int decimals = span > 1e-9 ? 1 - (int) Math.floor(Math.log10(span)) : 0;
        double low = BigDecimal.valueOf(values.getMin())
                .setScale(decimals, RoundingMode.FLOOR)
                .doubleValue();
        double high = BigDecimal.valueOf(values.getMax())
                .setScale(decimals, RoundingMode.CEILING)
                .doubleValue();
        style.setMin(low).setMax(high > low ? high : low + 1);
        chart.addSeries(
                "cells",
                map.x().labels().stream().map(label -> Labels.fit(label, 16)).toList(),
                thinned(map.y().labels(), height / 28),
                map.cells().stream()
                        .map(cell -> new Number[] {cell.column(), cell.row(), cell.value()})
                        .toList());
        return chart;
    }

    /** Blanks all but every few labels, since XChart thins them out only along the bottom. */
    private static List<String> thinned(List<String> labels, int room) {
        int step = (labels.size() + room - 1) / room;
        List<String> shown = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) shown.add(i % step == 0 ? Labels.fit(labels.get(i), 16) : " ");
        return shown;
    }
}
