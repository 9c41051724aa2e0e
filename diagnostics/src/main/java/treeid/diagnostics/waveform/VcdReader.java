package treeid.diagnostics.waveform;

import static treeid.support.InputException.quote;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.waveform.ChannelFinder.Place;

/** Ref: IEEE 1364, value change dump; with VHDL's further levels and GTKWave's strings. */
final class VcdReader implements Recording {
    private static final int MOST_WORDS = 64;
    private static final int LONGEST_PATH = 10_000;
    private static final Pattern TIMESCALE = Pattern.compile("([1-9]\\d{0,5})(\\p{L}+)");
    private static final Pattern RANGE = Pattern.compile("\\[(-?\\d{1,9}):(-?\\d{1,9})]$");
    private static final Pattern BIT = Pattern.compile("\\[(-?\\d{1,9})]$");

    private final LineReader lines;
    private final ChannelFinder finder;
    private final SigrokHead sigrok;
    private final Deque<String> paths = new ArrayDeque<>(List.of(""));
    private List<Place> places = List.of();
    private double[] values = {};
    private long nowPs = -1;
    private long nextPs = -1;
    private boolean ended;
    private long stepFs;
    private String line;
    private int at;

    VcdReader(String firstLine, LineReader lines, ChannelFinder finder, SigrokHead sigrok) {
        line = firstLine;
        this.lines = lines;
        this.finder = finder;
        this.sigrok = sigrok;
        for (String keyword = word(); !"$enddefinitions".equals(keyword); keyword = word()) {
            if (keyword == null) throw lines.fault("the file ends before $enddefinitions");
            if (!keyword.startsWith("$")) throw lines.fault(quote(keyword) + " is not a keyword of a VCD's head");
            declare(keyword, section());
        }
        if (stepFs == 0) throw lines.fault("there is no $timescale, so the times have no unit");
    }

    @Override
    public void select(List<Place> chosen) {
        places = chosen;
        values = new double[places.size()];
        Arrays.fill(values, Waveform.UNKNOWN);
    }

    private void declare(String keyword, List<String> words) {
        switch (keyword) {
            case "$timescale" -> stepFs = timescaleFs(String.join("", words));
            case "$comment" -> sigrok.note(String.join(" ", words));
            case "$scope" -> {
                paths.push(paths.element() + (words.size() < 2 ? "" : words.get(1)) + ".");
                if (paths.element().length() > LONGEST_PATH) throw lines.fault("the scopes are nested too deeply");
            }
            case "$upscope" -> {
                if (paths.size() > 1) paths.pop();
            }
            case "$var" -> declareVariable(words);
            default -> {}
        }
    }

    private long timescaleFs(String text) {
        Matcher parts = TIMESCALE.matcher(text);
        double unitPs = parts.matches() ? Units.picoseconds(parts.group(2)).orElse(0) : 0;
        double fs = unitPs == 0 ? 0 : 1000 * Long.parseLong(parts.group(1)) * unitPs;
        if (fs == 0 || fs > 1e17) throw lines.fault(quote(text) + " is not a timescale such as 1ns");
        return Math.round(fs);
    }

    private void declareVariable(List<String> words) {
        if (words.size() < 4 || !words.get(1).matches("\\d{1,9}"))
            throw lines.fault("a $var needs a type, a width, a code and a name");
        String type = words.get(0);
        if (type.equals("string") || type.equals("event")) return;
        int width = type.contains("real") ? 1 : Integer.parseInt(words.get(1));
        String code = words.get(2);
        String name = paths.element()
                + String.join(" ", words.subList(3, words.size())).replace(" [", "[");
        Matcher range = RANGE.matcher(name);
        boolean ranged = range.find();
        String stem = ranged ? name.substring(0, range.start()) : name;
        if (width == 1) finder.offer(stem, finder.place(code, 0));
        int left = ranged ? Integer.parseInt(range.group(1)) : width - 1;
        int right = ranged ? Integer.parseInt(range.group(2)) : 0;
        finder.list(width == 1 ? stem : stem + "[" + left + "] to [" + right + "]", finder.place(code, 0));
        if (width > 1) finder.list("", finder.place(code, 1));
        if (width == 1 && !ranged) return;
        for (String wanted : finder.names()) {
            Matcher bit = BIT.matcher(wanted);
            if (!bit.find()) continue;
            int index = Integer.parseInt(bit.group(1));
            if (index >= Math.min(left, right) && index <= Math.max(left, right))
                finder.offer(stem + bit.group(), finder.place(code, Math.abs(index - right)));
        }
    }

    @Override
    public OptionalLong samplePeriodPs() {
        if (sigrok.periodPs().isEmpty()) return OptionalLong.empty();
        // A period that is no whole number of steps is rounded in the file.
        double steps = sigrok.periodPs().getAsDouble() * 1000 / (double) stepFs;
        return OptionalLong.of((long) Math.ceil(Math.ceil(steps - 1e-9) * (double) stepFs / 1000));
    }

    @Override
    public boolean next() {
        nowPs = nextPs;
        for (String word = word(); word != null; word = word()) {
            switch (word.charAt(0)) {
                case '#' -> {
                    nextPs = cutShort() && word.length() == 1 ? nowPs : timePs(word);
                    if (nextPs < nowPs && !cutShort())
                        throw lines.fault("the time " + quote(word) + " is before the last one");
                    if (nowPs >= 0 && nextPs > nowPs) return true;
                    nowPs = Math.max(nowPs, nextPs);
                }
                case '$' -> {
                    if (!word.equals("$end") && !word.startsWith("$dump") && !cutShort()) section();
                }
                case 'b', 'B', 'r', 'R', 's', 'S' -> changeVector(word);
                default -> changeScalar(word);
            }
        }
        boolean last = nowPs >= 0 && !ended;
        ended = true;
        return last;
    }

    @Override
    public long timePs() {
        return nowPs;
    }

    @Override
    public double[] values() {
        return values;
    }

    /** Whether the last word ran into the end of the file, as it may if the recording was stopped. */
    private boolean cutShort() {
        return lines.unfinished() && at == line.length();
    }

    private long timePs(String word) {
        try {
            long steps = Long.parseLong(word, 1, word.length(), 10);
            long ps = stepFs % 1000 == 0
                    ? Math.multiplyExact(steps, stepFs / 1000)
                    : Math.multiplyExact(steps, stepFs) / 1000;
            if (steps >= 0 && ps <= Waveform.MAX_PS) return ps;
        } catch (NumberFormatException | ArithmeticException e) {
            // It is refused below.
        }
        throw lines.fault(quote(word) + " is not a whole number of steps within 23 days");
    }

    private void changeScalar(String word) {
        double value = level(word.charAt(0), word);
        if (word.length() == 1 && !cutShort()) throw lines.fault("the value " + quote(word) + " has no code after it");
        for (int i = 0; i < values.length; i++) {
            String code = places.get(i).code();
            if (code.length() == word.length() - 1 && word.endsWith(code)) values[i] = value;
        }
    }

    private void changeVector(String word) {
        String code = word();
        for (int i = 0; i < values.length; i++) {
            if (!places.get(i).code().equals(code)) continue;
            values[i] = Character.toLowerCase(word.charAt(0)) == 'b'
                    ? bit(word, places.get(i).index())
                    : real(word);
        }
    }

    /** A value is extended to the left with its first digit, or with 0 if that is 1. */
    private double bit(String word, int fromRight) {
        if (fromRight < word.length() - 1) return level(word.charAt(word.length() - 1 - fromRight), word);
        double first = level(word.length() > 1 ? word.charAt(1) : 'b', word);
        return first == 1 ? 0 : first;
    }

    private double real(String word) {
        try {
            double value = Double.parseDouble(word.substring(1));
            return Double.isFinite(value) ? value : Waveform.UNKNOWN;
        } catch (NumberFormatException e) {
            if (word.toLowerCase(Locale.ROOT).matches("r[+-]?(nan|inf)")) return Waveform.UNKNOWN;
            throw lines.fault(quote(word) + " is not a number");
        }
    }

    private double level(char symbol, String word) {
        return switch (symbol) {
            case '0', 'l', 'L' -> 0;
            case '1', 'h', 'H' -> 1;
            case 'z', 'Z' -> Waveform.UNDRIVEN;
            case 'x', 'X', 'u', 'U', 'w', 'W', '-' -> Waveform.UNKNOWN;
            default -> throw lines.fault(quote(word) + " is not a time or a change of value");
        };
    }

    /** The first words of what stands before the next {@code $end}. */
    private List<String> section() {
        long start = lines.number();
        List<String> words = new ArrayList<>();
        for (String word = word(); !"$end".equals(word); word = word()) {
            if (word == null) throw lines.fault(start, "this section has no $end");
            if (words.size() < MOST_WORDS) words.add(word);
        }
        return words;
    }

    private @Nullable String word() {
        while (true) {
            while (at < line.length() && line.charAt(at) <= ' ') at++;
            if (at < line.length()) break;
            String next = lines.next();
            if (next == null) return null;
            line = next;
            at = 0;
        }
        int start = at;
        while (at < line.length() && line.charAt(at) > ' ') at++;
        return line.substring(start, at);
    }
}
