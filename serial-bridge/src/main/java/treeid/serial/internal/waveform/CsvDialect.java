package treeid.serial.internal.waveform;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How a file's rows are cut into cells. Where commas do not part the cells, a number may have a decimal comma. */
record CsvDialect(char separator) {
    /** The dialect in which a line is a row of samples, if it is one. */
    static Optional<CsvDialect> ofSamples(String line) {
        for (char separator : new char[] {'\t', ';', ',', ' '}) {
            CsvDialect dialect = new CsvDialect(separator);
            List<String> cells = dialect.cells(line);
            if (cells.size() > 1
                    && cells.stream().limit(2).allMatch(dialect::isValue)
                    && !cells.get(0).isEmpty()) return Optional.of(dialect);
        }
        return Optional.empty();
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

    /** @throws NumberFormatException unless the cell is a number, z, x or empty */
    double value(String cell) {
        if (cell.isEmpty() || cell.equalsIgnoreCase("x") || cell.equalsIgnoreCase("nan")) return Waveform.UNKNOWN;
        if (cell.equalsIgnoreCase("z")) return Waveform.UNDRIVEN;
        char last = cell.charAt(cell.length() - 1);
        // Java alone would take "5f" and "Infinity".
        if (last > '9') throw new NumberFormatException(cell);
        if (cell.length() == 1 && last >= '0') return last - '0';
        double value = Double.parseDouble(separator == ',' ? cell : cell.replace(',', '.'));
        return Double.isFinite(value) ? value : Waveform.UNKNOWN;
    }
}
