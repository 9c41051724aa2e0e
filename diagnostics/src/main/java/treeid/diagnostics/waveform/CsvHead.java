package treeid.diagnostics.waveform;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The start of a CSV: its first samples, and what it says above and beside them of its columns and its settings. */
final class CsvHead {
    private static final Pattern UNIT = Pattern.compile("[(\\[]([^()\\[\\]]*)[)\\]]$|[ _/](\\p{L}+)$|(?<=\\d)(m?V)$");
    private static final Pattern TIME = Pattern.compile("(?i)t|time(stamp)?(\\b|_).*");
    private static final Pattern SECONDS = Pattern.compile("(.*?[\\d.]) ?(\\p{L}*)");

    /** A column's name as it is written and without its unit, and that unit. Each may be empty. */
    record Title(String text, String stem, String unit) {
        static Title of(String text) {
            Matcher unit = UNIT.matcher(text);
            if (unit.find()) {
                String word = unit.group().replaceAll("^[ _/]|[()\\[\\]]", "").strip();
                if (unit.group(1) != null || isUnit(word))
                    return new Title(text, text.substring(0, unit.start()).strip(), word);
            }
            return new Title(text, text, "");
        }

        boolean isWanted(ChannelFinder finder) {
            return finder.wants(text) || finder.wants(stem);
        }

        /** Whether it is called the time or has a unit of time, and was not asked for as a channel. */
        boolean isTime(ChannelFinder finder) {
            return !finder.wants(text)
                    && (TIME.matcher(stem).matches() || Units.picoseconds(unit).isPresent());
        }
    }

    private final CsvDialect dialect;
    private final List<List<String>> above;
    private final List<List<String>> samples;
    private final List<List<String>> settings = new ArrayList<>();
    private final int namesRow;

    CsvHead(CsvDialect dialect, List<List<String>> above, List<List<String>> samples, ChannelFinder finder) {
        this.dialect = dialect;
        this.above = above;
        this.samples = samples;
        settings.addAll(above);
        samples.forEach(row -> settings.add(row.subList(0, Math.min(row.size(), dialect.margin()))));
        namesRow = namesRow(finder);
    }

    /** The row of names is the last that has a name that was asked for, or else the last that is no row of units. */
    private int namesRow(ChannelFinder finder) {
        int least = (int) Math.min(2, filled(samples.get(0)).count());
        int found = -1;
        for (int row = above.size() - 1; row >= 0; row--) {
            if (filled(above.get(row)).count() < least) continue;
            if (filled(above.get(row)).anyMatch(cell -> Title.of(cell).isWanted(finder))) return row;
            String cell = cell(above, row, dialect.margin() + least - 1);
            if (found < 0 && !isUnit(bare(cell)) && !cell.matches("(?i)value|hex|binary|(un)?signed")) found = row;
        }
        return found;
    }

    private Stream<String> filled(List<String> row) {
        return row.stream().skip(dialect.margin()).filter(cell -> !cell.isEmpty());
    }

    private static boolean isUnit(String word) {
        return Units.volts(word).isPresent() || Units.picoseconds(word).isPresent();
    }

    private static String bare(String cell) {
        return cell.replaceAll("[()\\[\\]]", "").strip();
    }

    /** The number of cells in the row of names, or else in the first sample. */
    int width() {
        return (namesRow < 0 ? samples.get(0) : above.get(namesRow)).size();
    }

    /** The columns of the first sample, without the margin. */
    IntStream columns() {
        return IntStream.range(dialect.margin(), samples.get(0).size());
    }

    /** A column of the first samples, with NaN for what is no number. */
    double[] numbers(int column) {
        return IntStream.range(0, samples.size())
                .mapToDouble(row -> dialect.number(cell(samples, row, column)))
                .toArray();
    }

    /** A unit stands in the name, or under it. Settings may stand there too, so that of a time counts only in the last row. */
    Title title(int column) {
        Title title = Title.of(cell(above, namesRow, column));
        String unit = title.unit();
        for (int row = Math.max(0, namesRow); row < above.size(); row++) {
            String word = bare(cell(above, row, column));
            if (Units.volts(word).isPresent() || (row == above.size() - 1 && isUnit(word))) unit = word;
        }
        return new Title(title.text(), title.stem(), unit);
    }

    private static String cell(List<List<String>> rows, int row, int column) {
        return row >= 0 && row < rows.size() && column < rows.get(row).size()
                ? rows.get(row).get(column)
                : "";
    }

    /** What may be a setting's value: the text after its equals sign or colon, the cell to its right, and the cell under it. */
    Stream<String> setting(String keys) {
        Pattern key = Pattern.compile("(?i)(?:" + keys + ")(?: ?[(\\[]s[)\\]])? *(?:[=:] *(.*))?");
        Stream.Builder<String> values = Stream.builder();
        for (int row = 0; row < settings.size(); row++) {
            for (int column = 0; column < settings.get(row).size(); column++) {
                Matcher found = key.matcher(cell(settings, row, column));
                if (!found.matches()) continue;
                values.add(Objects.requireNonNullElse(found.group(1), ""));
                values.add(cell(settings, row, column + 1)).add(cell(settings, row + 1, column));
            }
        }
        return values.build().filter(value -> !value.isEmpty());
    }

    /** A setting that is a time, in seconds unless it has a unit. */
    OptionalDouble picoseconds(String keys) {
        return setting(keys)
                .map(SECONDS::matcher)
                .filter(Matcher::matches)
                .mapToDouble(parts -> dialect.number(parts.group(1))
                        * Units.picoseconds(parts.group(2).isEmpty() ? "s" : parts.group(2))
                                .orElse(Double.NaN))
                .filter(Double::isFinite)
                .findFirst();
    }
}
