package treeid.diagnostics.waveform;

import static treeid.support.InputException.quote;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.waveform.ChannelFinder.Place;
import treeid.diagnostics.waveform.CsvHead.Title;
import treeid.support.InputException;
import treeid.support.Words;

/** The exports of logic analysers and oscilloscopes: a row for each sample or for each change, under a head. */
final class CsvReader implements Recording {
    private static final int LINES_AHEAD = 1200;
    private static final int CHARS_AHEAD = 2_000_000;
    private static final int ROWS_AHEAD = 200;
    private static final int LEAST_EVEN_ROWS = 16;

    private record Line(String text, long number, boolean unfinished) {}

    private final LineReader lines;
    private final SigrokHead sigrok;
    private final Deque<Line> ahead = new ArrayDeque<>();
    private final CsvDialect dialect;
    private final CsvClock clock;
    private final List<Title> titles = new ArrayList<>();
    private final int width;
    private final OptionalLong evenStepPs;
    private int[] wanted = {};
    private double[] voltsPerUnit = {};
    private double[] values = {};
    private long rows;
    private long rowPs = Long.MIN_VALUE;

    /** The start of a gap, which is given before the row that has been read. */
    private OptionalLong gapPs = OptionalLong.empty();

    CsvReader(String firstLine, LineReader lines, ChannelFinder finder, SigrokHead sigrok, OptionalLong rowPeriodPs) {
        this.lines = lines;
        this.sigrok = sigrok;
        int chars = 0;
        for (Line line = rowFrom(firstLine); line != null; line = rowFrom(lines.next())) {
            if (line.text().matches("\"?\\d{4}-\\d\\d-\\d\\dT[\\d:.+Z-]+\"?,.*"))
                throw lines.fault("the times are dates; export without ISO 8601 timestamps");
            ahead.add(line);
            chars += line.text().length();
            if (chars >= CHARS_AHEAD || ahead.size() == LINES_AHEAD) break;
        }
        dialect = CsvDialect.of(ahead.stream().map(Line::text).toList())
                .orElseThrow(() -> lines.fault("this is no VCD, and no CSV with a row of plain numbers either"));
        List<List<String>> above = takeHead();
        Stream<String> firstRows = ahead.stream().limit(ROWS_AHEAD).map(Line::text);
        List<List<String>> samples = firstRows.map(dialect::cells).toList();
        CsvHead head = new CsvHead(dialect, above, samples, finder);
        try {
            if (sigrok.channels().isEmpty()) {
                width = head.width();
                refuseExtraCells(samples.get(0));
                for (int column = 0; column < samples.get(0).size(); column++) titles.add(head.title(column));
                clock = CsvClock.of(head, finder, rowPeriodPs);
            } else {
                width = samples.get(0).size();
                clock = sigrok.clock(above.isEmpty() ? List.of() : above.get(above.size() - 1), width, head.numbers(0));
                if (clock.column() == 0) titles.add(Title.of(""));
                sigrok.channels().forEach(name -> titles.add(new Title(name, name, "")));
            }
            offerChannels(finder, head, samples);
            evenStepPs = evenStepPs(head);
        } catch (InputException e) {
            throw lines.fault(ahead.element().number(), String.valueOf(e.getMessage()));
        }
    }

    /** Takes the rows above the first sample. Under a row of names, one with a setting in the margin is no sample. */
    private List<List<String>> takeHead() {
        int least = ahead.stream().anyMatch(line -> dialect.isSample(dialect.cells(line.text()), 2)) ? 2 : 1;
        List<List<String>> above = new ArrayList<>();
        boolean named = false;
        for (; !ahead.isEmpty(); ahead.remove()) {
            List<String> cells = dialect.cells(ahead.element().text());
            // Channels may be named 0, 1 and so on, and the time x.
            boolean labels = (above.isEmpty() && !sigrok.channels().isEmpty())
                    ? cells.equals(sigrok.channels())
                    : cells.get(0).equalsIgnoreCase("x");
            if (dialect.isSample(cells, least)
                    && !labels
                    && !(named && dialect.margin() > 0 && !cells.get(0).isEmpty())) return above;
            if (cells.get(0).startsWith("#"))
                throw lines.fault(ahead.element().number(), quote(cells.get(0)) + " is not a time");
            named |= cells.size() > dialect.margin() && !dialect.isValue(cells.get(dialect.margin()));
            above.add(cells);
        }
        throw lines.fault("there are no samples");
    }

    private void offerChannels(ChannelFinder finder, CsvHead head, List<List<String>> samples) {
        int[] channels = IntStream.range(dialect.margin(), titles.size())
                .filter(column ->
                        column != clock.column() && !titles.get(column).isTime(finder))
                .filter(column -> samples.stream()
                        .anyMatch(row -> column < row.size() && !row.get(column).isEmpty()))
                .toArray();
        if (channels.length > 1
                && titles.stream().allMatch(title -> title.text().isEmpty()))
            throw new InputException("no row above the samples names the channels; add one such as time,tpa,tpb");
        for (int column : channels) {
            Place place = finder.place("", column);
            Title title = titles.get(column);
            String name = channels.length == 1 && title.text().isEmpty()
                    ? head.setting("source|channel").findFirst().orElse("")
                    : title.text();
            finder.list(name, place);
            finder.offer(name, place);
            finder.offer(title.stem(), place);
        }
    }

    /** The step between rows, if there is a row for every sample. A file of changes never repeats a row. */
    private OptionalLong evenStepPs(CsvHead head) {
        int time = clock.column();
        if (time == CsvClock.ROWS) return OptionalLong.of((long) Math.ceil(clock.unitPs() - 1e-6));
        double[] times = head.numbers(time);
        IntToLongFunction timePs = row -> Math.round(times[row] * clock.unitPs());
        LongStream differences = IntStream.range(1, times.length)
                .mapToLong(row -> timePs.applyAsLong(row) - timePs.applyAsLong(row - 1));
        long[] steps = differences.filter(step -> step > 0).sorted().toArray();
        IntStream channels = head.columns().filter(column -> column != time);
        List<double[]> levels = channels.mapToObj(head::numbers).toList();
        IntPredicate changes =
                row -> levels.stream().anyMatch(level -> Double.compare(level[row], level[row - 1]) != 0);
        boolean digital = levels.stream()
                .flatMapToDouble(Arrays::stream)
                .allMatch(value -> Double.isNaN(value) || value == 0 || value == 1);
        boolean changesOnly = digital && IntStream.range(1, times.length).allMatch(changes);
        if (!changesOnly && times.length > LEAST_EVEN_ROWS && 10 * steps.length < 9 * (times.length - 1))
            throw new InputException(
                    "the times have too few digits to tell the rows apart; export them with more, or delete their column and give the sample period");
        if (steps.length < LEAST_EVEN_ROWS || (changesOnly && steps[0] != Math.round(clock.unitPs())))
            return OptionalLong.empty();
        // Rounded times make some steps longer than others, and a gap makes one much longer.
        long longest = steps[steps.length - 1 - steps.length / 50];
        return longest <= 2 * steps[0] ? OptionalLong.of(longest) : OptionalLong.empty();
    }

    @Override
    public void select(List<Place> places) {
        wanted = places.stream().mapToInt(Place::index).toArray();
        voltsPerUnit = Arrays.stream(wanted)
                .mapToDouble(column -> Units.volts(titles.get(column).unit()).orElse(1))
                .toArray();
        values = new double[wanted.length];
    }

    @Override
    public OptionalLong samplePeriodPs() {
        return sigrok.periodPs().isPresent()
                ? OptionalLong.of((long) Math.ceil(sigrok.periodPs().getAsDouble()))
                : evenStepPs;
    }

    @Override
    public long timePs() {
        return gapPs.orElse(rowPs);
    }

    @Override
    public double[] values() {
        return gapPs.isPresent()
                ? Arrays.stream(values).map(value -> Waveform.UNKNOWN).toArray()
                : values;
    }

    @Override
    public boolean next() {
        if (gapPs.isPresent()) {
            gapPs = OptionalLong.empty();
            return true;
        }
        Line line = ahead.isEmpty() ? rowFrom(lines.next()) : ahead.remove();
        if (line == null) return false;
        long beforePs = rowPs;
        try {
            parse(dialect.cells(line.text()));
        } catch (IllegalArgumentException e) {
            // A recording that was stopped may end in the middle of a row.
            if (line.unfinished()) return false;
            throw lines.fault(line.number(), String.valueOf(e.getMessage()));
        }
        // An oscilloscope may record in segments.
        if (rows++ > 0 && evenStepPs.isPresent() && (rowPs - beforePs) / 2 > evenStepPs.getAsLong())
            gapPs = OptionalLong.of(beforePs + evenStepPs.getAsLong());
        return true;
    }

    /** The first line from this one on that has cells. */
    private @Nullable Line rowFrom(@Nullable String start) {
        for (String line = start; line != null; line = lines.next()) {
            if (isComment(line)) sigrok.note(line);
            else if (!isEmptyRow(line)) return new Line(line, lines.number(), lines.unfinished());
        }
        return null;
    }

    private static boolean isComment(String line) {
        // A spreadsheet's #REF! and a row whose time is empty are no comments.
        return line.startsWith("; ")
                || line.startsWith("META ")
                || (line.startsWith("#") && !line.matches("#[A-Z/0]+[!?]?[,;\t].*"));
    }

    private static boolean isEmptyRow(String line) {
        return line.chars().allMatch(symbol -> ",;\t\" ".indexOf(symbol) >= 0);
    }

    private void refuseExtraCells(List<String> cells) {
        for (int extra = width; extra < cells.size(); extra++) {
            if (!cells.get(extra).isEmpty())
                throw new InputException(
                        "the row has more cells than there are names; between commas, write decimals with a point");
        }
    }

    private void parse(List<String> cells) {
        refuseExtraCells(cells);
        double count = clock.column() == CsvClock.ROWS ? (double) rows : value(cells, clock.column());
        double timePs = clock.startPs() + count * clock.unitPs();
        String time = cells.get(Math.max(0, clock.column()));
        if (!(Math.abs(timePs) <= (double) Waveform.MAX_PS))
            throw new IllegalArgumentException(quote(time)
                    + " is not a time within 23 days of 0; if it is not in seconds, name the unit, as in 'Time [ns]'");
        double duePs = (double) (rowPs + evenStepPs.orElse(0));
        boolean evenlyTimed = rows > 0 && clock.column() != CsvClock.ROWS && evenStepPs.isPresent();
        if (evenlyTimed && 2 * Math.abs(timePs - duePs) > (double) evenStepPs.getAsLong()) {
            // Far from zero, a time's last digit can be worth several rows.
            double roundingPs = new BigDecimal(time.replace(',', '.')).ulp().doubleValue() * clock.unitPs() / 2;
            if (4 * roundingPs > (double) evenStepPs.getAsLong())
                timePs = Math.max(timePs - roundingPs, Math.min(timePs + roundingPs, duePs));
        }
        if (Math.round(timePs) < rowPs)
            throw new IllegalArgumentException("the time " + quote(time) + " is less than in the row above");
        for (int i = 0; i < values.length; i++) values[i] = value(cells, wanted[i]) * voltsPerUnit[i];
        rowPs = Math.round(timePs);
    }

    private double value(List<String> cells, int column) {
        if (column >= cells.size())
            throw new IllegalArgumentException(
                    "the row has " + Words.count(cells.size(), "cell") + ", and column " + (column + 1) + " is needed");
        try {
            return dialect.value(cells.get(column));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(quote(cells.get(column)) + " is not a number, z or x", e);
        }
    }
}
