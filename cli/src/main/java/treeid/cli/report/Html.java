package treeid.cli.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import treeid.cli.shell.Table;
import treeid.cli.shell.Text;
import treeid.support.Words;

/** A piece of a page. Text gets in only by being escaped, so no name can become markup. */
public record Html(String markup) {
    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private static final int CELL_PADDING = 2;
    private static final int WIDEST_COLUMN = 24;

    public static Html text(String text) {
        return new Html(Words.inMarkup(Words.printable(text)).replace("\"", "&quot;"));
    }

    public static Html join(List<Html> parts) {
        return new Html(parts.stream().map(Html::markup).collect(joining("\n")));
    }

    public static <T> Html each(List<T> items, Function<T, Html> part) {
        return join(items.stream().map(part).toList());
    }

    public static Html paragraphs(List<String> texts, String style) {
        return each(texts, text -> text(text).in("p", style));
    }

    /** Fills each {@code {{slot}}} in one pass, so that a name which looks like a slot is left alone. */
    public static Html fill(String template, Map<String, Html> slots) {
        return new Html(SLOT.matcher(template)
                .replaceAll(slot -> Matcher.quoteReplacement(
                        requireNonNull(slots.get(slot.group(1))).markup())));
    }

    /** Each cell names its column, so that a style can set a row as a card where the table would not fit. */
    public static <R> Html table(Table<R> table, List<R> rows, Function<R, String> style) {
        Html head = cells(table, column -> text(column.title()).in("th", column.numeric() ? "number" : ""));
        Html body = each(rows, row -> cells(table, column -> cell(column, row)).in("tr", style.apply(row)));
        return join(List.of(head.in("tr").in("thead"), body.in("tbody")))
                .in("table")
                .in("div", "table");
    }

    private static <R> Html cell(Table.Column<R> column, R row) {
        return new Html("<td" + (column.numeric() ? " class=\"number\"" : "") + " data-label=\""
                + text(column.title()).markup() + "\">"
                + text(column.cell().apply(row)).markup() + "</td>");
    }

    /** About how many digits wide a table is, with its headings and its longest texts wrapped. */
    public static <R> int tableWidth(Table<R> table, List<R> rows) {
        int width = 0;
        for (Table.Column<R> column : table.columns()) {
            int cell =
                    rows.stream().map(column.cell()).mapToInt(Text::width).max().orElse(0);
            String[] words = column.title().split(" ", -1);
            int word = Stream.of(words).mapToInt(Text::width).max().orElse(0);
            width += CELL_PADDING + Math.min(WIDEST_COLUMN, Math.max(cell, word));
        }
        return width;
    }

    private static <R> Html cells(Table<R> table, Function<Table.Column<R>, Html> cell) {
        return new Html(table.columns().stream().map(cell).map(Html::markup).collect(joining()));
    }

    public Html in(String tag) {
        return in(tag, "");
    }

    public Html in(String tag, String style) {
        return new Html(
                "<" + tag + (style.isEmpty() ? "" : " class=\"" + style + "\"") + ">" + markup + "</" + tag + ">");
    }
}
