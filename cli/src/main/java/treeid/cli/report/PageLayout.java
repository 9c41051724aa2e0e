package treeid.cli.report;

import java.util.ArrayList;
import java.util.List;
import treeid.cli.report.Shape.Anchor;
import treeid.cli.report.Shape.Text;

/** A drawing in the making, which is filled from the top down. */
final class PageLayout {
    static final int MARGIN = 10;

    /** Letters in a title or a line of a legend, beyond which it is shortened. */
    static final int LONGEST_LABEL = 160;

    private static final int SAMPLE_WIDTH = 32;

    /** An entry of the legend. Its sample is centred on the origin, and at most 26 by 14. */
    record LegendEntry(String label, List<Shape> sample) {
        LegendEntry(String label, Shape... sample) {
            this(label, List.of(sample));
        }
    }

    private final int width;
    private final String title;
    private final List<Shape> shapes = new ArrayList<>();
    private double bottom = MARGIN;

    /** Begins with the heading. */
    PageLayout(int width, Drawing.Heading heading, TextStyle type) {
        this.width = width;
        title = heading.title();
        paragraph(title, type, Colour.TEXT);
        heading.subtitle().forEach(line -> paragraph(line, TextStyle.PLAIN, Colour.MUTED));
    }

    static List<String> titles(List<? extends Plot> plots) {
        return ShortLabels.shortened(plots.stream().map(Plot::title).toList(), LONGEST_LABEL);
    }

    void add(Shape shape) {
        shapes.add(shape);
    }

    /** Reserves some height, and returns its top. */
    double take(double height) {
        bottom += height;
        return bottom - height;
    }

    void paragraph(String text, TextStyle type, Colour colour) {
        for (String line : type.wrap(text, width - 2 * MARGIN))
            add(new Text(line, MARGIN, nextLine(type), type, colour, Anchor.START, false));
    }

    /** The title of an axis that runs across. */
    void titleBelow(String text, double left, double right) {
        double middle = (left + right) / 2;
        for (String line : TextStyle.PLAIN.wrap(text, 2 * (width - MARGIN - middle)))
            add(Text.plain(line, middle, nextLine(TextStyle.PLAIN), Colour.TEXT, Anchor.MIDDLE));
    }

    /** The title of an axis that runs up the left side. */
    void titleBeside(List<String> lines, double middle) {
        for (int i = 0; i < lines.size(); i++) {
            double x = MARGIN + (i + 0.4) * TextStyle.PLAIN.lineHeight();
            add(new Text(lines.get(i), x, middle, TextStyle.PLAIN, Colour.TEXT, Anchor.MIDDLE, true));
        }
    }

    private double nextLine(TextStyle type) {
        return take(type.lineHeight()) + type.lineHeight() / 2;
    }

    /** Sets keys in as many columns as the widest allows. */
    void legend(List<LegendEntry> keys) {
        if (keys.isEmpty()) return;
        int room = width - 2 * MARGIN;
        double each = SAMPLE_WIDTH
                + 16
                + TextStyle.PLAIN.widest(keys.stream().map(LegendEntry::label).toList());
        int columns = Math.max(1, (int) (room / each));
        take(6);
        for (int first = 0; first < keys.size(); first += columns) {
            double middle = bottom + TextStyle.PLAIN.lineHeight() / 2;
            int tallest = 1;
            for (int i = first; i < Math.min(keys.size(), first + columns); i++) {
                double x = MARGIN + (i - first) * each;
                add(new Shape.Group(x + 13, middle, keys.get(i).sample()));
                List<String> lines = TextStyle.PLAIN.wrap(keys.get(i).label(), room - SAMPLE_WIDTH);
                for (int line = 0; line < lines.size(); line++) {
                    double y = middle + line * TextStyle.PLAIN.lineHeight();
                    add(Text.plain(lines.get(line), x + SAMPLE_WIDTH, y, Colour.TEXT, Anchor.START));
                }
                tallest = Math.max(tallest, lines.size());
            }
            take(tallest * TextStyle.PLAIN.lineHeight() + 3);
        }
    }

    Drawing finish(List<String> notes) {
        for (String note : notes) {
            take(4);
            paragraph(note, TextStyle.PLAIN, Colour.MUTED);
        }
        return new Drawing(title, width, (int) Math.ceil(bottom) + MARGIN, List.copyOf(shapes));
    }
}
