package treeid.cli.shell;

import java.util.List;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** Writes rows of {@link Fields} to a file, under a header taken from the first. */
public final class Csv {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    private final OutputFile file;
    private boolean started;

    public Csv(OutputFile file) {
        this.file = file;
    }

    public static <T> void write(OutputFile file, List<T> rows, Function<T, Fields> fields) {
        Csv csv = new Csv(file);
        rows.forEach(row -> csv.add(fields.apply(row)));
        file.commit();
    }

    public void add(Fields row) {
        if (!started) print(row.values().keySet().toArray());
        print(row.values().values().stream().map(Csv::cell).toArray());
        started = true;
    }

    private void print(Object[] cells) {
        file.append(out -> FORMAT.printRecord(out, cells));
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Number number) return Fields.format(number);
        String text = value == null ? "" : value.toString();
        // A spreadsheet would run such a cell as a formula; an apostrophe keeps it text.
        return text.length() > 1 && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }
}
