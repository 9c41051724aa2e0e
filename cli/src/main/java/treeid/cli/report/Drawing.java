package treeid.cli.report;

import java.util.List;
import java.util.stream.IntStream;

/** A plot laid out, ready to be written in any format. */
public record Drawing(String title, int width, int height, List<Shape> shapes) {
    private static final int SINGLE_WIDTH = 800;
    private static final int PANEL_WIDTH = 480;

    /** The width to lay a plot out in. Only a file has room for a heat map that needs more. */
    record Room(int width, boolean grows) {}

    /** A title, and the lines under it. */
    record Heading(String title, List<String> subtitle) {}

    static Drawing forFile(Plot plot, List<String> subtitle) {
        return of(plot, new Heading(PageLayout.titles(List.of(plot)).get(0), subtitle), new Room(SINGLE_WIDTH, true));
    }

    static Drawing of(Plot plot, String title, Room room) {
        return of(plot, new Heading(title, List.of()), room);
    }

    private static Drawing of(Plot plot, Heading heading, Room room) {
        if (plot instanceof LinePlot lines) return new LineChart(lines, heading, room.width()).draw();
        if (plot instanceof DotPlot dots) return new DotChart(dots, heading, room.width()).draw();
        if (plot instanceof HeatMap map) return new HeatChart(map, heading, room).draw();
        return sideBySide((Panels) plot, heading);
    }

    private static Drawing sideBySide(Panels panels, Heading heading) {
        List<String> titles = PageLayout.titles(panels.panels());
        Room room = new Room(titles.size() == 1 ? SINGLE_WIDTH : PANEL_WIDTH, true);
        List<Drawing> parts = IntStream.range(0, titles.size())
                .mapToObj(i -> of(panels.panels().get(i), titles.get(i), room))
                .toList();
        int each = parts.stream().mapToInt(Drawing::width).max().orElse(PANEL_WIDTH);
        int columns = each > SINGLE_WIDTH || parts.size() == 1 ? 1 : parts.size() > 6 ? 3 : 2;
        PageLayout layout = new PageLayout(columns * each, heading, TextStyle.HEADING);
        for (int first = 0; first < parts.size(); first += columns) {
            List<Drawing> row = parts.subList(first, Math.min(parts.size(), first + columns));
            double top =
                    layout.take(row.stream().mapToInt(Drawing::height).max().orElseThrow());
            for (int i = 0; i < row.size(); i++)
                layout.add(new Shape.Group(i * each, top, row.get(i).shapes()));
        }
        return layout.finish(List.of());
    }
}
