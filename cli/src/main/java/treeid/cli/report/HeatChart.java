package treeid.cli.report;

import java.util.List;
import treeid.cli.report.Drawing.Room;
import treeid.cli.report.PlotAxis.Tick;
import treeid.cli.report.Shape.Anchor;
import treeid.cli.report.Shape.Box;
import treeid.cli.report.Shape.Line;
import treeid.cli.report.Shape.Text;

/** Lays out a heat map: the cells, their labels, the colour bar and the keys. */
final class HeatChart {
    private static final int LONGEST_LABEL = 28;
    private static final int SHADES = 64;

    /** The least distance between the labels of two rows, or of two columns once they are turned. */
    private static final int PITCH = 14;

    /** The most that the cells take each way in a file, and down a page, where they must fit on A4. */
    private static final int MOST_IN_FILE = 1700;

    private static final int MOST_ON_PAGE = 600;

    private final HeatMap map;
    private final HeatCells cells;
    private final PageLayout layout;
    private final List<String> columns;
    private final List<List<String>> rows;
    private final List<String> upTitle;
    private final double left;
    private final double right;
    private final double height;
    private final double rowPitch;
    private final double cellWidth;
    private final double cellHeight;

    HeatChart(HeatMap map, Drawing.Heading heading, Room room) {
        this.map = map;
        cells = new HeatCells(map);
        columns = ShortLabels.shortened(map.x().labels(), LONGEST_LABEL);
        rows = ShortLabels.shortened(map.y().labels(), LONGEST_LABEL).stream()
                .map(label -> TextStyle.PLAIN.wrap(label, 0.3 * room.width()))
                .toList();
        int across = Math.max(1, columns.size());
        int down = Math.max(1, rows.size());
        rowPitch = PITCH * Math.max(1, rows.stream().mapToInt(List::size).max().orElse(1));
        double wanted = Math.max(down * (down <= 40 ? rowPitch + 8 : rowPitch), Math.max(160, 0.4 * room.width()));
        height = Math.min(wanted, room.grows() ? MOST_IN_FILE : MOST_ON_PAGE);
        cellHeight = height / down;
        upTitle = TextStyle.PLAIN.wrap(map.y().title(), height);
        double labels = rows.stream().mapToDouble(TextStyle.PLAIN::widest).max().orElse(0);
        left = Math.ceil(PageLayout.MARGIN + upTitle.size() * TextStyle.PLAIN.lineHeight() + labels + 10);
        double width = room.width() - PageLayout.MARGIN - left;
        if (room.grows()) {
            double numbered = across * Math.ceil(cells.widthForNumbers());
            boolean numbers = numbered <= MOST_IN_FILE && cellHeight >= TextStyle.PLAIN.lineHeight();
            width = Math.max(width, Math.min(MOST_IN_FILE, Math.max(across * PITCH, numbers ? numbered : 0)));
        }
        right = left + width;
        cellWidth = width / across;
        layout = new PageLayout((int) right + PageLayout.MARGIN, heading, TextStyle.TITLE);
    }

    Drawing draw() {
        layout.take(8);
        double top = layout.take(height);
        layout.add(new Box(left, top, right - left, height, Colour.GRID));
        layout.add(new Shape.Group(left, top + height, cells.shapes(cellWidth, cellHeight)));
        labelRows(top + height);
        layout.titleBeside(upTitle, top + height / 2);
        labelColumns();
        layout.titleBelow(map.x().title(), left, right);
        cells.scale().ifPresent(this::colourBar);
        layout.legend(cells.keys(cellWidth, cellHeight));
        return layout.finish(map.notes());
    }

    private static int stride(double pitch, double cell) {
        return Math.max(1, (int) Math.ceil(pitch / cell - 1e-9));
    }

    private void labelRows(double bottom) {
        for (int row = 0; row < rows.size(); row += stride(rowPitch, cellHeight)) {
            double middle = bottom - (row + 0.5) * cellHeight;
            List<String> lines = rows.get(row);
            layout.add(Line.between(left - 3, middle, left, middle, Colour.AXIS, 1));
            for (int i = 0; i < lines.size(); i++) {
                double y = middle + (i - (lines.size() - 1) / 2.0) * PITCH;
                layout.add(Text.plain(lines.get(i), left - 6, y, Colour.MUTED, Anchor.END));
            }
        }
    }

    private void labelColumns() {
        double widest = TextStyle.PLAIN.widest(columns);
        boolean turned = widest + 4 > cellWidth;
        double top = layout.take(turned ? widest + 12 : 25);
        for (int column = 0; column < columns.size(); column += stride(PITCH, cellWidth)) {
            double x = left + (column + 0.5) * cellWidth;
            String label = columns.get(column);
            layout.add(Line.between(x, top, x, top + 3, Colour.AXIS, 1));
            if (turned) layout.add(new Text(label, x, top + 6, TextStyle.PLAIN, Colour.MUTED, Anchor.END, true));
            else layout.add(Text.plain(label, x, top + 13, Colour.MUTED, Anchor.MIDDLE));
        }
    }

    private void colourBar(PlotAxis scale) {
        double length = Math.min(440, right - left - 40);
        double start = (left + right - length) / 2;
        double top = layout.take(46) + 12;
        for (int i = 0; i < SHADES; i++)
            layout.add(
                    new Box(start + length * i / SHADES, top, length / SHADES, 12, Colour.shade(i / (SHADES - 1.0))));
        for (Tick tick : scale.ticks(length, label -> TextStyle.PLAIN.width(label) + 16)) {
            double x = start + length * scale.share(tick.value());
            layout.add(Line.between(x, top + 12, x, top + 16, Colour.AXIS, 1));
            layout.add(Text.plain(tick.label(), x, top + 24, Colour.MUTED, Anchor.MIDDLE));
        }
        layout.titleBelow(map.colour().title(), left, right);
    }
}
