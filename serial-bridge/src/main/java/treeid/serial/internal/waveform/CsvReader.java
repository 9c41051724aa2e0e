package treeid.serial.internal.waveform;

import static treeid.phy.InputException.quote;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;
import treeid.phy.internal.Words;
import treeid.serial.internal.waveform.ChannelFinder.Place;
import treeid.serial.internal.waveform.CsvColumns.Count;

/** The exports of logic analysers and oscilloscopes: a row for each sample or for each change, under a head. */
final class CsvReader implements Waveform {
    private static final int MOST_HEAD_LINES = 1000;
    private static final int ROWS_AHEAD = 200;
    private static final int LEAST_EVEN_ROWS = 16;

    /** {@code digest} stands for all cells but the time. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Row(long timePs, double[] values, int digest) {}

    private final LineReader lines;
    private final CsvDialect dialect;
    private final CsvColumns columns;
    private final int[] wanted;
    private final double[] voltsPerUnit;
    private final List<Row> ahead = new ArrayList<>();
    private final OptionalLong evenStepPs;
    private final OptionalLong periodPs;
    private long rows;
    private long lastPs = Long.MIN_VALUE;

    CsvReader(LineReader lines, ChannelFinder finder, SigrokHead sigrok) throws IOException {
        this.lines = lines;
        Deque<String> head = new ArrayDeque<>();
        String first = skipHead(head, sigrok);
        dialect = CsvDialect.ofSamples(first).orElseThrow();
        long firstLine = lines.number();
        int width = dialect.cells(first).size();
        columns = CsvColumns.of(
                head.stream()
                        .map(dialect::cells)
                        .filter(cells -> cells.size() > 1)
                        .toList(),
                width,
                sigrok,
                dialect,
                lines::fault);
        wanted = find(finder);
        voltsPerUnit = Arrays.stream(wanted)
                .mapToDouble(column ->
                        Units.volts(columns.titles().get(column).unit()).orElse(1))
                .toArray();
        lines.giveBack(first);
        for (Row row = nextRow(); row != null; row = ahead.size() < ROWS_AHEAD ? nextRow() : null) ahead.add(row);
        checkTimes(firstLine, sigrok);
        evenStepPs = evenStepPs();
        periodPs = sigrok.periodPs().isPresent()
                ? OptionalLong.of((long) Math.ceil(sigrok.periodPs().getAsDouble()))
                : evenStepPs;
    }

    /** Returns the first row of samples, and keeps the two rows above it. */
    private String skipHead(Deque<String> head, SigrokHead sigrok) throws IOException {
        for (int count = 0; count < MOST_HEAD_LINES; count++) {
            String line = lines.next();
            if (line == null) break;
            if (line.matches("\"?\\d{4}-\\d\\d-\\d\\dT[\\d:.+Z-]+\"?,.*"))
                throw lines.fault("the times are dates; export without ISO 8601 timestamps");
            if (isComment(line)) sigrok.note(line);
            else if (CsvDialect.ofSamples(line).isPresent() && !isLabels(line, head, sigrok)) return line;
            else if (!isEmptyRow(line)) head.add(line);
            if (head.size() > 2) head.remove();
        }
        throw lines.fault("this is no VCD, and no CSV with a row of plain numbers either");
    }

    /** Channels may be named 0, 1 and so on, and the time x. */
    private static boolean isLabels(String line, Deque<String> head, SigrokHead sigrok) {
        if (sigrok.channels().isEmpty()) return Character.toLowerCase(line.charAt(0)) == 'x';
        return head.isEmpty() && line.equals(String.join(",", sigrok.channels()));
    }

    private static boolean isComment(String line) {
        // A spreadsheet's #REF! and a row whose time is empty are no comments.
        return line.startsWith("; ")
                || line.startsWith("META ")
                || (line.startsWith("#") && !line.matches("#[A-Z/0]+[!?]?[,;\t].*"));
    }

    private static boolean isEmptyRow(String line) {
        for (int at = 0; at < line.length(); at++) {
            if (",;\t\" ".indexOf(line.charAt(at)) < 0) return false;
        }
        return true;
    }

    private int[] find(ChannelFinder finder) {
        for (int column = columns.firstChannel(); column < columns.titles().size(); column++) {
            CsvColumns.Title title = columns.titles().get(column);
            if (title.text().isEmpty()) continue;
            finder.list(title.text());
            finder.offer(title.text(), new Place("", column));
            finder.offer(title.stem(), new Place("", column));
        }
        if (columns.firstChannel() == 1
                && finder.wanted().contains(columns.titles().get(0).text()))
            throw lines.fault("the first column must be the time, but it is the channel "
                    + quote(columns.titles().get(0).text()));
        return finder.places().stream().mapToInt(Place::index).toArray();
    }

    private void checkTimes(long line, SigrokHead sigrok) {
        if (ahead.size() < 2) return;
        if (!sigrok.channels().isEmpty() && ahead.get(0).timePs() == lastPs)
            throw lines.fault(line, "sigrok wrote the same time in every row; export without time=true");
        if (columns.clock().count() == Count.FIRST_COLUMN_IN_SECONDS
                && ahead.stream().allMatch(row -> row.timePs() % 1_000_000_000_000L == 0))
            throw lines.fault(
                    line,
                    "the first column has whole numbers, so it is not the time in seconds; name its unit, as in 'Time [ns]'");
    }

    /** The step between rows, if there is a row for every sample. A file of changes never repeats a row. */
    private OptionalLong evenStepPs() {
        long[] steps = IntStream.range(1, ahead.size())
                .mapToLong(i -> ahead.get(i).timePs() - ahead.get(i - 1).timePs())
                .filter(step -> step > 0)
                .sorted()
                .toArray();
        boolean changesOnly = IntStream.range(1, ahead.size())
                        .noneMatch(
                                i -> ahead.get(i).digest() == ahead.get(i - 1).digest())
                && ahead.stream()
                        .flatMapToDouble(row -> Arrays.stream(row.values()))
                        .allMatch(value -> value == Math.rint(value));
        if (steps.length < LEAST_EVEN_ROWS || changesOnly) return OptionalLong.empty();
        // Rounded times make some steps longer than others, and a gap makes one much longer.
        long longest = steps[steps.length - 1 - steps.length / 50];
        return longest <= 2 * steps[0] ? OptionalLong.of(longest) : OptionalLong.empty();
    }

    @Override
    public OptionalLong samplePeriodPs() {
        return periodPs;
    }

    @Override
    public void read(Sink sink) throws IOException {
        double[] gap = new double[wanted.length];
        Arrays.fill(gap, UNKNOWN);
        Iterator<Row> first = ahead.iterator();
        Row before = null;
        while (true) {
            Row row = first.hasNext() ? first.next() : nextRow();
            if (row == null) return;
            // An oscilloscope may record in segments.
            if (before != null
                    && evenStepPs.isPresent()
                    && (row.timePs() - before.timePs()) / 2 > evenStepPs.getAsLong())
                sink.sample(before.timePs() + evenStepPs.getAsLong(), gap);
            sink.sample(row.timePs(), row.values());
            before = row;
        }
    }

    private @Nullable Row nextRow() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (isComment(line) || isEmptyRow(line)) continue;
            try {
                return row(dialect.cells(line));
            } catch (InputException e) {
                // A recording that was stopped may end in the middle of a row.
                if (!lines.unfinished()) throw e;
            }
        }
        return null;
    }

    private Row row(List<String> cells) {
        for (int extra = columns.width(); extra < cells.size(); extra++) {
            if (!cells.get(extra).isEmpty())
                throw lines.fault(
                        "the row has more cells than there are names; between commas, write decimals with a point");
        }
        double count = columns.clock().count() == Count.ROWS ? (double) rows : value(cells, 0);
        double timePs = columns.clock().startPs() + count * columns.clock().unitPs();
        if (!(Math.abs(timePs) <= (double) MAX_PS))
            throw lines.fault(quote(cells.get(0))
                    + " is not a time within 23 days of 0; if it is not in seconds, name the unit, as in 'Time [ns]'");
        if (Math.round(timePs) < lastPs)
            throw lines.fault(
                    "the first column must be the time, and " + quote(cells.get(0)) + " is less than in the row above");
        double[] values = new double[wanted.length];
        for (int i = 0; i < values.length; i++) values[i] = value(cells, wanted[i]) * voltsPerUnit[i];
        lastPs = Math.round(timePs);
        return new Row(
                lastPs,
                values,
                rows++ < ROWS_AHEAD
                        ? cells.subList(columns.firstChannel(), cells.size()).hashCode()
                        : 0);
    }

    private double value(List<String> cells, int column) {
        if (column >= cells.size())
            throw lines.fault(
                    "the row has " + Words.count(cells.size(), "cell") + ", and column " + (column + 1) + " is needed");
        try {
            return dialect.value(cells.get(column));
        } catch (NumberFormatException e) {
            throw lines.fault(quote(cells.get(column)) + " is not a number, z or x");
        }
    }
}
