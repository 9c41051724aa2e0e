package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import treeid.cli.report.Drawing.Room;
import treeid.cli.shell.Text;

/** A plot within a page. It is laid out for a phone and for a desktop or A4, and figure.css shows the one that fits. */
public final class Figure {
    private static final Room NARROW = new Room(340, false);
    private static final Room WIDE = new Room(720, false);

    /** A heat map with more columns has no room for its numbers in half a page. */
    private static final int MOST_COLUMNS_IN_HALF = 5;

    private Figure() {}

    /** The CSS that figures need, once in a page. */
    public static String style() {
        return Text.resource(Figure.class, "figure.css");
    }

    /** It needs no fonts and no other file. */
    public static Html of(Plot plot) {
        return contents(plot, PageLayout.titles(List.of(plot)).get(0), false).in("figure", "plot");
    }

    private static Html contents(Plot plot, String title, boolean shared) {
        if (plot instanceof Panels panels) {
            List<String> titles = PageLayout.titles(panels.panels());
            List<Html> parts = new ArrayList<>();
            for (int i = 0; i < titles.size(); i++)
                parts.add(contents(panels.panels().get(i), titles.get(i), true));
            Html caption = Html.text(title).in(shared ? "p" : "figcaption", "plot-caption");
            Html whole = Html.join(List.of(caption, Html.join(parts).in("div", "plot-panels")));
            return shared ? whole.in("div", "plot-whole") : whole;
        }
        Html narrow = Svg.inline(Drawing.of(plot, title, NARROW), "plot-narrow");
        boolean broad = plot instanceof HeatMap map && map.x().labels().size() > MOST_COLUMNS_IN_HALF;
        if (shared && !broad) return narrow.in("div", "plot-half");
        return Html.join(List.of(narrow, Svg.inline(Drawing.of(plot, title, WIDE), "plot-wide")))
                .in("div", "plot-whole");
    }
}
