package treeid.tree.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;

/** Tells from its bytes that a line is of no interest, as nearly all of a syslog is. It may err only the other way. */
final class LineFilter {
    private static final int CASE_BIT = 0x20;
    private static final int ESCAPE = 0x1b;
    private static final int WINDOW_BYTES = 4;

    /** The keywords, by the hash of their first four bytes. */
    private final byte[][][] keywords = new byte[1 << 12][][];

    LineFilter(Collection<String> words) {
        for (String word : words) {
            byte[] bytes = word.getBytes(UTF_8);
            int window = 0;
            for (int at = 0; at < WINDOW_BYTES; at++) window = (window << 8) | bytes[at] | CASE_BIT;
            byte[][] known = keywords[hash(window)];
            byte[][] grown = known == null ? new byte[1][] : Arrays.copyOf(known, known.length + 1);
            grown[grown.length - 1] = bytes;
            keywords[hash(window)] = grown;
        }
    }

    private static int hash(int window) {
        return (window * 0x9e3779b1) >>> 20;
    }

    boolean hasKeyword(byte[] line, int length) {
        byte[][][] table = keywords;
        int window = 0;
        for (int at = 0; at < length; at++) {
            window = (window << 8) | (line[at] & 0xff) | CASE_BIT;
            byte[][] candidates = table[hash(window)];
            if (candidates != null && startsWithAny(line, at + 1 - WINDOW_BYTES, length, candidates)) return true;
        }
        return false;
    }

    private static boolean startsWithAny(byte[] line, int start, int length, byte[][] words) {
        for (byte[] word : words) {
            if (start < 0 || start + word.length > length) continue;
            int same = 0;
            while (same < word.length && (line[start + same] | CASE_BIT) == (word[same] | CASE_BIT)) same++;
            if (same == word.length) return true;
        }
        return false;
    }

    /** Whether the line may open with a time that counts from the line before, which must not be missed. */
    static boolean mayHaveStep(byte[] line, int length) {
        int at = 0;
        while (at < length && line[at] != ESCAPE && (line[at] <= ' ' || line[at] == '>' || line[at] == '|')) at++;
        if (at == length || line[at] != '[') return at < length && line[at] == ESCAPE;
        at++;
        while (at < length && line[at] == ' ') at++;
        return at < length && (line[at] < '0' || line[at] > '9');
    }

    /** Whether the line, up to any comment, may end in a bare quadlet. */
    static boolean mayEndInQuadlet(byte[] line, int length) {
        int end = 0;
        while (end < length && line[end] != '#' && line[end] != ESCAPE) end++;
        if (end < length && line[end] == ESCAPE) return true;
        while (end > 0 && Character.digit(line[end - 1], Character.MAX_RADIX) < 0) end--;
        for (int at = end - 8; at < end; at++) {
            if (at < 0 || Character.digit(line[at], 16) < 0) return false;
        }
        return true;
    }
}
