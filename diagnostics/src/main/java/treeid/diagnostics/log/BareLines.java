package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import treeid.tree.selfid.SelfId;

/** Lines of nothing but hex quadlets. They are held back, since only a run of them shows which are inverses. */
final class BareLines {
    private static final int MOST_HELD = 1024;
    private static final Pattern SEPARATORS = Pattern.compile("[ ,;/\\[\\]{}()\"']+");
    private static final Pattern QUADLET = Pattern.compile(EntryPattern.QUADLET);

    private final List<Integer> words = new ArrayList<>();
    private final List<Long> lines = new ArrayList<>();
    private final BiConsumer<LogEntry, Long> sink;

    BareLines(BiConsumer<LogEntry, Long> sink) {
        this.sink = sink;
    }

    /** Takes a line if all that follows its prefix is quadlets. */
    void offer(String text, long line) {
        int comment = text.indexOf('#');
        String body = comment < 0 ? text : text.substring(0, comment);
        if (!endsInQuadlet(body)) return;
        List<Integer> found = new ArrayList<>();
        for (String token : SEPARATORS.split(LinePrefix.strip(body), -1)) {
            if (token.isEmpty()) continue;
            if (!QUADLET.matcher(token).matches()) return;
            found.add(Integer.parseUnsignedInt(token.substring(token.length() - 8), 16));
        }
        // A memory dump is hex too, but a third of its words are seldom self-IDs.
        boolean continues = !lines.isEmpty() && lines.get(lines.size() - 1) == line - 1;
        long likely = found.stream()
                .filter(word -> SelfId.isSelfId(word) || SelfId.isSelfId(Integer.reverseBytes(word)))
                .count();
        if (!continues && likely * 3 < found.size()) return;
        if (words.size() >= MOST_HELD && found.size() > 0 && found.get(0) != ~words.get(words.size() - 1)) flush();
        if (words.size() >= 2 * MOST_HELD) flush();
        words.addAll(found);
        found.forEach(word -> lines.add(line));
    }

    private static boolean endsInQuadlet(String text) {
        int end = text.length();
        while (end > 0 && !Character.isLetterOrDigit(text.charAt(end - 1))) end--;
        for (int at = end - 8; at < end; at++) {
            if (at < 0 || Character.digit(text.charAt(at), 16) < 0) return false;
        }
        return true;
    }

    void flush() {
        if (words.isEmpty()) return;
        List<Integer> upright = Quadlets.lookSwapped(words) ? Quadlets.swapped(words) : words;
        boolean paired = IntStream.range(0, words.size()).anyMatch(this::hasInverse);
        for (int at = 0; at < words.size(); at++) {
            if (!SelfId.isSelfId(upright.get(at))) {
                // A buffer's header, or another kind of PHY packet.
                if (hasInverse(at)) at++;
                continue;
            }
            int quadlet = words.get(at);
            boolean inverseFollows = at + 1 < words.size()
                    && (hasInverse(at) || (!hasInverse(at + 1) && (paired || !SelfId.isSelfId(upright.get(at + 1)))));
            sink.accept(new LogEntry.Packet(quadlet, inverseFollows ? words.get(at + 1) : ~quadlet), lines.get(at));
            if (inverseFollows) at++;
        }
        words.clear();
        lines.clear();
    }

    private boolean hasInverse(int at) {
        return at + 1 < words.size() && words.get(at + 1) == ~words.get(at);
    }
}
