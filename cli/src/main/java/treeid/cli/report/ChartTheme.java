package treeid.cli.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.Locale;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;

/** What all charts share: black on white, with a faint grid and no boxes. */
final class ChartTheme {
    private ChartTheme() {}

    static void apply(AxesChartStyler style) {
        style.setLocale(Locale.ROOT);
        style.setChartBackgroundColor(Color.WHITE);
        style.setChartPadding(12);
        style.setChartTitleFont(Fonts.bold(14));
        style.setLegendFont(Fonts.plain(12));
        style.setLegendBorderColor(Color.WHITE);
        style.setLegendPadding(6);
        style.setLegendPosition(Styler.LegendPosition.OutsideE);
        style.setAxisTitleFont(Fonts.plain(13));
        style.setAxisTickLabelsFont(Fonts.plain(12));
        style.setAxisTicksLineVisible(false);
        style.setPlotMargin(0);
        style.setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
        style.setPlotTicksMarksVisible(false);
        style.setPlotBorderColor(Color.GRAY);
        style.setPlotGridLinesColor(new Color(0xE8E8E8));
        style.setPlotGridLinesStroke(new BasicStroke(1));
    }

    /** The letters of a title that fit across a chart. */
    static int titleLength(int width) {
        return width / 10;
    }
}
