package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import treeid.cli.report.Shape.Anchor;
import treeid.cli.report.Shape.Text;

/** A drawing in the making, which is filled from the top down. */
final class Sheet {
    static final int MARGIN = 10;

    /** Letters in a title or a line of a legend, beyond which it is shortened. */
    static final int LONGEST_LABEL = 160;

    private static final int SAMPLE_WIDTH = 32;

    /** An entry of the legend. Its sample is centred on the origin, and at most 26 by 14. */
    record LegendEntry(String label, List<Shape> sample) {}

    private final int width;
    private final List<Shape> shapes = new ArrayList<>();
    private double bottom = MARGIN;

    Sheet(int width) {
        this.width = width;
    }

    static List<String> titles(List<? extends Plot> plots) {
        return Labels.shortened(plots.stream().map(Plot::title).toList(), LONGEST_LABEL);
    }

    void add(Shape shape) {
        shapes.add(shape);
    }

    /** Reserves some height, and returns its top. */
    double take(double height) {
        bottom += height;
        return bottom - height;
    }

    void paragraph(String text, Type type, Ink ink) {
        for (String line : type.wrap(text, width - 2 * MARGIN))
            add(new Text(line, MARGIN, nextLine(type), type, ink, Anchor.START, false));
    }

    /** The title of an axis that runs across. */
    void titleBelow(String text, double left, double right) {
        double middle = (left + right) / 2;
        for (String line : Type.PLAIN.wrap(text, 2 * (width - MARGIN - middle)))
            add(Text.plain(line, middle, nextLine(Type.PLAIN), Ink.TEXT, Anchor.MIDDLE));
    }

    /** The title of an axis that runs up the left side. */
    void titleBeside(List<String> lines, double middle) {
        for (int i = 0; i < lines.size(); i++) {
            double x = MARGIN + (i + 0.4) * Type.PLAIN.lineHeight();
            add(new Text(lines.get(i), x, middle, Type.PLAIN, Ink.TEXT, Anchor.MIDDLE, true));
        }
    }

    private double nextLine(Type type) {
        return take(type.lineHeight()) + type.lineHeight() / 2;
    }

    /** Sets keys in as many columns as the widest allows. */
    void legend(List<LegendEntry> keys) {
        if (keys.isEmpty()) return;
        int room = width - 2 * MARGIN;
        double each = SAMPLE_WIDTH
                + 16
                + Type.PLAIN.widest(keys.stream().map(LegendEntry::label).toList());
        int columns = Math.max(1, (int) (room / each));
        take(6);
        for (int first = 0; first < keys.size(); first += columns) {
            double middle = bottom + Type.PLAIN.lineHeight() / 2;
            int tallest = 1;
            for (int i = first; i < Math.min(keys.size(), first + columns); i++) {
                double x = MARGIN + (i - first) * each;
                add(new Shape.Group(x + 13, middle, keys.get(i).sample()));
                List<String> lines = Type.PLAIN.wrap(keys.get(i).label(), room - SAMPLE_WIDTH);
                for (int line = 0; line < lines.size(); line++) {
                    double y = middle + line * Type.PLAIN.lineHeight();
                    add(Text.plain(lines.get(line), x + SAMPLE_WIDTH, y, Ink.TEXT, Anchor.START));
                }
                tallest = Math.max(tallest, lines.size());
            }
            take(tallest * Type.PLAIN.lineHeight() + 3);
        }
    }

    Drawing finish(String title, List<String> notes) {
        for (String note : notes) {
            take(4);
            paragraph(note, Type.PLAIN, Ink.MUTED);
        }
        return new Drawing(title, width, (int) Math.ceil(bottom) + MARGIN, List.copyOf(shapes));
    }
}
