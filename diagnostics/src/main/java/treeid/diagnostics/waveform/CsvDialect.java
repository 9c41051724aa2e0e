package treeid.diagnostics.waveform;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a file's rows are cut into cells. Where commas do not part the cells, a number may have a decimal comma.
 *
 * @param margin the columns on the left that are empty in most rows. They hold settings, and no samples
 */
record CsvDialect(char separator, int margin) {
    private static final int ROWS_COMPARED = 100;
    private static final Pattern OVER_RANGE = Pattern.compile("(?i)[+-]?(∞|inf|infinity)");

    /** The dialect in which most of the last lines are samples, in several columns if that can be. */
    static Optional<CsvDialect> of(List<String> lines) {
        List<String> body = lines.subList(Math.max(0, lines.size() - ROWS_COMPARED), lines.size());
        CsvDialect best = Stream.of('\t', ';', ',', ' ')
                .map(separator -> withMargin(separator, body))
                .max(Comparator.comparingLong(dialect -> dialect.samples(body, 2)))
                .orElseThrow();
        CsvDialect commas = withMargin(',', body);
        if (2 * best.samples(body, 2) > body.stream().filter(commas::isValue).count()) return Optional.of(best);
        return commas.samples(body, 1) > 0 ? Optional.of(commas) : Optional.empty();
    }

    private static CsvDialect withMargin(char separator, List<String> lines) {
        Stream<List<String>> rows = lines.stream().skip(lines.size() / 2).map(new CsvDialect(separator, 0)::cells);
        Stream<Long> leadingEmpty =
                rows.map(row -> row.stream().takeWhile(String::isEmpty).count());
        long[] margins = leadingEmpty.mapToLong(Long::longValue).sorted().toArray();
        return new CsvDialect(separator, margins.length == 0 ? 0 : (int) margins[(margins.length - 1) / 2]);
    }

    private long samples(List<String> lines, int width) {
        return lines.stream().filter(line -> isSample(cells(line), width)).count();
    }

    /** Whether so many cells beside the margin are values, and the first is not empty. */
    boolean isSample(List<String> cells, int width) {
        return cells.size() >= margin + width
                && !cells.get(margin).isEmpty()
                && cells.subList(margin, margin + width).stream().allMatch(this::isValue);
    }

    /** Without quotes, and without blanks around them. */
    List<String> cells(String line) {
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= line.length(); at++) {
            if (at < line.length() && line.charAt(at) == '"') quoted = !quoted;
            if (at < line.length() && (quoted || line.charAt(at) != separator)) continue;
            String cell = line.substring(start, at).strip();
            if (cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\""))
                cell = cell.substring(1, cell.length() - 1)
                        .replace("\"\"", "\"")
                        .strip();
            if (separator != ' ' || !cell.isEmpty()) cells.add(cell);
            start = at + 1;
        }
        return cells;
    }

    boolean isValue(String cell) {
        try {
            value(cell);
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    /** The cell's number, or else NaN. */
    double number(String cell) {
        double value = isValue(cell) ? value(cell) : Double.NaN;
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** @throws NumberFormatException unless the cell is a number, an infinity, z, x or empty */
    double value(String cell) {
        if (cell.isEmpty() || cell.equalsIgnoreCase("x") || cell.equalsIgnoreCase("nan")) return Waveform.UNKNOWN;
        if (cell.equalsIgnoreCase("z")) return Waveform.UNDRIVEN;
        char last = cell.charAt(cell.length() - 1);
        if (last > '9') {
            // Java alone would take "5f".
            if (!OVER_RANGE.matcher(cell).matches()) throw new NumberFormatException(cell);
            return cell.startsWith("-") ? -1e38 : 1e38;
        }
        if (cell.length() == 1 && last >= '0') return last - '0';
        double value = Double.parseDouble(separator == ',' ? cell : cell.replace(',', '.'));
        return Double.isFinite(value) ? value : Waveform.UNKNOWN;
    }
}
