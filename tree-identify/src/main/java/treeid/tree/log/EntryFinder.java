package treeid.tree.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds entries in lines. The end of each line is kept, so that an entry which mail has wrapped is found whole. */
final class EntryFinder {
    private static final List<EntryPattern> PHRASES = Stream.of(
                    FirewireOhciLines.PHRASES,
                    TraceEventLines.PHRASES,
                    Ieee1394Lines.PHRASES,
                    FireBugLines.PHRASES,
                    ErrorLines.PHRASES)
            .flatMap(List::stream)
            .toList();
    private static final List<String> KEYWORDS =
            PHRASES.stream().map(EntryPattern::keyword).distinct().toList();
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]{0,20}[mK]");
    private static final int KEPT_CHARS = 160;

    private record Found(EntryPattern phrase, MatchResult match) {}

    private final SetCollector collector;
    private final BareLines bare;
    private String kept = "";
    private int charsSinceKeyword = KEPT_CHARS;
    private boolean driverSpoke;

    /** A trace event names its controller long before its packets. */
    private String tracedController = "";

    private OptionalDouble tracedSeconds = OptionalDouble.empty();

    EntryFinder(SetCollector collector) {
        this.collector = collector;
        bare = new BareLines(
                (message, line) -> collector.accept(message, new Origin("", line, OptionalDouble.empty())));
    }

    void accept(String raw, long line) {
        String text = plain(raw);
        if (text.isEmpty()) return;
        boolean keyword = false;
        for (String word : KEYWORDS) keyword = keyword || text.contains(word);
        String joined = kept + " " + text;
        int used = keyword || charsSinceKeyword < KEPT_CHARS ? search(joined, line) : 0;
        charsSinceKeyword = keyword ? 0 : Math.min(KEPT_CHARS, charsSinceKeyword + text.length());
        kept = joined.substring(Math.max(used, joined.length() - KEPT_CHARS));
        // In a log with a driver's own packet lines, a line of bare hex is only the wrapped end of another line.
        if (used == 0 && !driverSpoke) bare.offer(text, line);
    }

    /** Passes on the quadlets that are held back. */
    void flush() {
        bare.flush();
    }

    /** Returns where the last entry ends. */
    private int search(String text, long line) {
        List<Found> entries = new ArrayList<>();
        for (EntryPattern phrase : PHRASES) {
            if (text.contains(phrase.keyword()))
                phrase.pattern().matcher(text).results().forEach(match -> entries.add(new Found(phrase, match)));
        }
        entries.sort(Comparator.comparingInt(entry -> entry.match().start()));
        int used = 0;
        for (Found entry : entries) {
            if (entry.match().start() < used) continue;
            bare.flush();
            pass(entry, text.substring(used, entry.match().start()), line);
            used = entry.match().end();
        }
        return used;
    }

    private void pass(Found entry, String before, long line) {
        Origin origin = new Origin(LinePrefix.controller(before), line, LinePrefix.seconds(before));
        for (LogEntry message : entry.phrase().meaning().apply(entry.match())) {
            if (message instanceof LogEntry.Generation) {
                tracedController = origin.controller();
                tracedSeconds = origin.seconds();
            } else if (TraceEventLines.PHRASES.contains(entry.phrase())) {
                origin = new Origin(tracedController, line, tracedSeconds);
            }
            driverSpoke |= message instanceof LogEntry.Packet;
            if (message instanceof LogEntry.Complaint complaint)
                collector.complain(entry.match().group(), complaint, origin);
            else collector.accept(message, origin);
        }
    }

    /** Lower case with single spaces, and without mail's quoting or a terminal's colours. */
    private static String plain(String raw) {
        char[] chars = (raw.indexOf('\u001b') < 0 ? raw : COLOUR.matcher(raw).replaceAll("")).toCharArray();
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
