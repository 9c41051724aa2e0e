package treeid.serial.internal.waveform;

import static treeid.phy.InputException.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.phy.InputException;

/**
 * What the rows above a CSV's samples say about its columns.
 *
 * @param titles one for each column, that of the time included
 * @param width the most cells that a row may fill
 */
record CsvColumns(List<Title> titles, int width, Clock clock) {
    private static final Pattern UNIT = Pattern.compile("[(\\[]([^()\\[\\]]*)[)\\]]$|[ _/](\\p{L}+)$");
    private static final Pattern TIME_TITLE = Pattern.compile("(?i)time(stamp)?(\\b|_).*");
    private static final Set<String> COUNTS = Set.of("sequence", "counter");

    /** A column's name as it is written and without its unit, and that unit, which may be empty. */
    record Title(String text, String stem, String unit) {
        static Title of(String text) {
            Matcher unit = UNIT.matcher(text);
            if (unit.find()) {
                String word =
                        unit.group(1) == null ? unit.group(2) : unit.group(1).strip();
                if (unit.group(1) != null
                        || Units.volts(word).isPresent()
                        || Units.picoseconds(word).isPresent())
                    return new Title(text, text.substring(0, unit.start()).strip(), word);
            }
            return new Title(text, text, Units.picoseconds(text).isPresent() ? text : "");
        }
    }

    /** A row's time is {@code startPs} and a number of {@code unitPs}. */
    record Clock(Count count, double startPs, double unitPs) {}

    /** Where that number comes from. */
    enum Count {
        ROWS,
        FIRST_COLUMN,
        /** The first column names no unit. */
        FIRST_COLUMN_IN_SECONDS
    }

    /**
     * @param head the last rows above the samples
     * @param width the number of cells in the first row of samples
     */
    static CsvColumns of(
            List<List<String>> head,
            int width,
            SigrokHead sigrok,
            CsvDialect dialect,
            Function<String, InputException> fault) {
        List<String> last = head.isEmpty() ? List.of() : head.get(head.size() - 1);
        if (!sigrok.channels().isEmpty()) return ofSigrok(last, width, sigrok, fault);
        if (last.isEmpty())
            throw fault.apply("no row above the samples names the channels; add one such as time,tpa,tpb");
        String corner =
                Title.of(last.get(0)).stem().isEmpty() ? Title.of(last.get(0)).unit() : last.get(0);
        boolean counted = COUNTS.contains(corner.toLowerCase(Locale.ROOT));
        boolean unitRow =
                head.size() > 1 && (counted || (Units.picoseconds(corner).isPresent() && isUnit(last.get(1))));
        List<String> names = unitRow ? head.get(head.size() - 2) : last;
        boolean numbered = names.stream().skip(1).allMatch(dialect::isValue);
        if (numbered && !unitRow && !TIME_TITLE.matcher(names.get(0)).matches())
            throw fault.apply(
                    "the row above this one has neither names nor samples: " + quote(names.get(0)) + " is not a time");
        List<Title> titles = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            Title title = Title.of(names.get(column));
            String unit =
                    unitRow && column < last.size() ? last.get(column).replaceAll("[()\\[\\]]", "") : title.unit();
            if (column > 0 && TIME_TITLE.matcher(title.text()).matches())
                throw fault.apply(quote(title.text()) + " is column " + (column + 1)
                        + "; the time must be the first column, and the only one of times");
            titles.add(new Title(title.text(), title.stem(), unit));
        }
        if (counted && unitRow) {
            int start = names.indexOf("Start");
            return new CsvColumns(
                    titles.subList(0, Math.max(1, start)), names.size(), countedClock(last, start, dialect, fault));
        }
        String unit = titles.get(0).unit();
        if (unit.isEmpty())
            return new CsvColumns(titles, names.size(), new Clock(Count.FIRST_COLUMN_IN_SECONDS, 0, 1e12));
        double unitPs = Units.picoseconds(unit)
                .orElseThrow(() ->
                        fault.apply("the first column must be the time, and " + quote(unit) + " is no unit of time"));
        return new CsvColumns(titles, names.size(), new Clock(Count.FIRST_COLUMN, 0, unitPs));
    }

    private static boolean isUnit(String cell) {
        String word = cell.replaceAll("[()\\[\\]]", "");
        return word.isEmpty() || word.equals("Value") || Units.volts(word).isPresent();
    }

    /** Rigol numbers its rows, and gives the seconds of row 0 under "Start", and those of a step beside them. */
    private static Clock countedClock(
            List<String> units, int start, CsvDialect dialect, Function<String, InputException> fault) {
        if (start > 0
                && start + 1 < units.size()
                && units.subList(start, start + 2).stream().allMatch(dialect::isValue)) {
            double stepS = dialect.value(units.get(start + 1));
            if (stepS > 0) return new Clock(Count.FIRST_COLUMN, 1e12 * dialect.value(units.get(start)), 1e12 * stepS);
        }
        throw fault.apply("the first column counts samples, and no Start and Increment give their times");
    }

    private static CsvColumns ofSigrok(
            List<String> labels, int width, SigrokHead sigrok, Function<String, InputException> fault) {
        if (sigrok.periodPs().isEmpty())
            throw fault.apply("sigrok gave no sample rate here, so the rows have no times; export a VCD");
        List<String> names = new ArrayList<>(sigrok.channels());
        boolean trigger = !labels.isEmpty() && labels.get(labels.size() - 1).equals("Trigger");
        boolean timed = width - (trigger ? 1 : 0) > names.size();
        if (timed && labels.isEmpty())
            throw fault.apply("there are more columns than channels, and no labels; export without label=off");
        if (timed && labels.get(0).contains("now_"))
            throw fault.apply("the times are the computer's and not the samples'; export without the time option");
        if (timed) names.add(0, labels.get(0));
        return new CsvColumns(
                names.stream().map(name -> new Title(name, name, "")).toList(),
                width,
                timed
                        ? new Clock(Count.FIRST_COLUMN, 0, sigrok.timeColumnUnitPs())
                        : new Clock(Count.ROWS, 0, sigrok.periodPs().getAsDouble()));
    }

    int firstChannel() {
        return clock.count() == Count.ROWS ? 0 : 1;
    }
}
