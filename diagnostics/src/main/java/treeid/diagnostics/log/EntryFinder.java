package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.support.Lists;

/** Finds entries in lines. The end of each line is kept, so that an entry which mail has wrapped is found whole. */
final class EntryFinder {

    private static final List<EntryPattern> PHRASES = Lists.concat(
            SelfIdLines.PHRASES,
            ErrorLines.PHRASES,
            TraceLines.PHRASES,
            LinuxMessages.PHRASES,
            Ieee1394Messages.PHRASES,
            BsdMessages.PHRASES);

    private static final List<String> KEYWORDS = Stream.concat(
                    PHRASES.stream().map(EntryPattern::keyword), DriverNames.KEYWORDS.stream())
            .filter(word -> !word.isEmpty())
            .distinct()
            .toList();

    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]{0,20}[mK]");
    private static final int KEPT_CHARS = 200;

    private record Found(EntryPattern phrase, MatchResult match) {}

    /** A line about FireWire in which nothing was found, though the next line may yet complete an entry. */
    private record Unmatched(String text, Place place, boolean fromDriver) {}

    private final SetCollector collector;
    private final LogClock clock = new LogClock();

    private final BareLines bare = new BareLines(this::passUntimed);
    private final NeighbourLines neighbours = new NeighbourLines();
    private final AsfwReport asfw = new AsfwReport(this::passUntimed);
    private final GscanbusReport gscanbus = new GscanbusReport(this::passUntimed);
    private String kept = "";
    private int charsSinceKeyword = KEPT_CHARS;
    private boolean driverSpoke;

    private @Nullable Unmatched unmatched;

    /** A trace event names its controller long before its packets. */
    private @Nullable Place traced;

    EntryFinder(SetCollector collector) {
        this.collector = collector;
    }

    void accept(String coloured, long line) {
        String raw = coloured.indexOf('\u001b') < 0
                ? coloured
                : COLOUR.matcher(coloured).replaceAll("");
        String text = plain(raw);
        if (text.isEmpty()) return;
        clock.see(text);
        if (asfw.offer(text, line) || gscanbus.offer(text, line)) return;
        Optional<NeighbourLines.Finding> neighbour = neighbours.read(text);
        if (neighbour.isPresent()) {
            passNeighbour(neighbour.get(), DriverNames.shown(raw), line);
            return;
        }
        String joined = kept + " " + text;
        boolean keyword = KEYWORDS.stream().anyMatch(text::contains);
        int used = keyword || charsSinceKeyword < KEPT_CHARS ? search(joined, raw, line) : 0;
        charsSinceKeyword = keyword ? 0 : Math.min(KEPT_CHARS, charsSinceKeyword + text.length());
        kept = joined.substring(Math.max(used, joined.length() - KEPT_CHARS));
        // In a log with a driver's own packet lines, a line of bare hex is only the wrapped end of another line.
        if (used == 0 && !driverSpoke) bare.offer(text, line);
    }

    private void passNeighbour(NeighbourLines.Finding finding, String text, long line) {
        passUnmatched();
        kept = "";
        Place place = new Place(finding.controller(), line, clock.take());
        if (finding.message() == null) collector.unknown(text, place, false);
        else collector.accept(finding.message(), LinePrefix.strip(plain(text)), "", place);
    }

    /** Passes on the quadlets that are held back. */
    void flush() {
        bare.flush();
    }

    /** Passes on all that is held back, and returns the time at which the log ends. */
    LogTime end() {
        passUnmatched();
        bare.flush();
        asfw.flush();
        gscanbus.flush();
        return clock.end();
    }

    /** Returns where the last entry ends. */
    private int search(String text, String raw, long line) {
        int lineStart = kept.length();
        NavigableSet<Integer> messageStarts = new TreeSet<>();
        int mention = -1;
        if (DriverNames.KEYWORDS.stream().anyMatch(text::contains)) {
            DriverNames.OPENING.matcher(text).results().forEach(opening -> messageStarts.add(opening.end()));
            Matcher name = DriverNames.MENTION.matcher(text);
            if (name.find(lineStart)) mention = name.start();
        }
        if (mention >= 0) passUnmatched();
        int used = 0;
        LogTime moment = null;
        for (Found entry : entries(text, messageStarts)) {
            int start = entry.match().start();
            if (start < used) continue;
            if (start < lineStart || messageStarts.contains(start)) unmatched = null;
            passUnmatched();
            bare.flush();
            gscanbus.flush();
            if (moment == null) moment = clock.take();
            String before = text.substring(used, start);
            pass(entry, new Place(LinePrefix.controller(before), line, moment), LinePrefix.device(before));
            used = entry.match().end();
        }
        if (mention >= used) {
            Integer start = messageStarts.higher(mention);
            String controller = start == null ? "" : LinePrefix.controller(text.substring(0, start));
            unmatched = new Unmatched(DriverNames.shown(raw), new Place(controller, line, clock.end()), start != null);
        } else if (unmatched != null && messageStarts.higher(lineStart) != null) {
            // Mail has put the message on the line after its driver's name.
            String whole = unmatched.text() + " " + raw.replaceFirst("^[>| ]+", "");
            unmatched = new Unmatched(DriverNames.shown(whole), unmatched.place(), true);
        }
        return used;
    }

    /** In the order of the text, and then of the tables. */
    private static List<Found> entries(String text, Set<Integer> messageStarts) {
        List<Found> entries = new ArrayList<>();
        for (EntryPattern phrase : PHRASES) {
            if (phrase.keyword().isEmpty()) {
                for (int start : messageStarts) {
                    Matcher matcher = phrase.pattern().matcher(text).region(start, text.length());
                    if (matcher.lookingAt()) entries.add(new Found(phrase, matcher));
                }
            } else if (text.contains(phrase.keyword())) {
                phrase.pattern().matcher(text).results().forEach(match -> entries.add(new Found(phrase, match)));
            }
        }
        entries.sort(Comparator.comparingInt(entry -> entry.match().start()));
        return entries;
    }

    private void pass(Found found, Place here, String device) {
        EntryPattern phrase = found.phrase();
        for (LogEntry entry : phrase.meaning().apply(found.match())) {
            if (entry instanceof LogEntry.Generation) traced = here;
            Place place = traced != null && phrase.equals(TraceLines.NODE_PACKETS)
                    ? new Place(traced.controller(), here.line(), traced.moment())
                    : here;
            driverSpoke |= entry instanceof LogEntry.Packet;

            if (entry instanceof LogEntry.Boot) {
                clock.reboot();
                neighbours.forget();
            }
            if (entry instanceof DriverMessage message && message.device().isEmpty()) entry = message.about(device);
            collector.accept(entry, found.match().group(), phrase.pattern().pattern(), place);
        }
    }

    private void passUntimed(LogEntry entry, long line) {
        Place place = new Place("", line, new LogTime(clock.end().boot(), Double.NaN, false));
        collector.accept(entry, "selfid info", "", place);
    }

    private void passUnmatched() {
        if (unmatched != null) collector.unknown(unmatched.text(), unmatched.place(), unmatched.fromDriver());
        unmatched = null;
    }

    /** Lower case with single spaces, and without mail's quoting. */
    private static String plain(String raw) {
        char[] chars = raw.toCharArray();
        int length = 0;
        for (char next : chars) {
            if (next <= ' '
                    || (next > '~' && (Character.isSpaceChar(next) || Character.getType(next) == Character.FORMAT))) {
                if (length > 0 && chars[length - 1] != ' ') chars[length++] = ' ';
            } else if (length > 0 || (next != '>' && next != '|')) {
                chars[length++] = next >= 'A' && next <= 'Z' ? (char) (next - 'A' + 'a') : next;
            }
        }
        return new String(chars, 0, length > 0 && chars[length - 1] == ' ' ? length - 1 : length);
    }
}
