package treeid.tree.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.phy.InputException;
import treeid.phy.dot.DotReader;

/** The first bytes of a stream, which tell a graph from a log. */
final class InputSniffer {
    private static final int BYTES = 1 << 20;

    /** Blanks and comments, then DOT's first keyword. Nothing backtracks, so no input takes long or deep. */
    private static final Pattern SKIPPED =
            Pattern.compile("[\\s\\p{Z}\\p{Cf}]++|(?://|#)[^\\r\\n]*+|(?s:/\\*.*?(?:\\*/|\\z))");

    private static final Pattern KEYWORD = Pattern.compile("(?i)(?:strict|graph|digraph)\\b");

    private final String text;
    private final InputStream whole;

    private InputSniffer(byte[] first, InputStream rest) {
        text = new String(first, UTF_8);
        ByteArrayInputStream again = new ByteArrayInputStream(first);
        whole = first.length < BYTES ? again : new SequenceInputStream(again, rest);
    }

    static InputSniffer of(InputStream in) throws IOException {
        return new InputSniffer(in.readNBytes(BYTES), in);
    }

    /** The stream from its first byte. */
    InputStream whole() {
        return whole;
    }

    boolean isGraph() {
        int at = 0;
        Matcher skipped = SKIPPED.matcher(text);
        while (skipped.region(at, text.length()).lookingAt()) at = skipped.end();
        return KEYWORD.matcher(text).region(at, text.length()).lookingAt();
    }

    /** The DOT reader's own words, for a file that may be a graph with a mistake at its start. */
    String whyNoGraph(String name) {
        try {
            DotReader.parse(text, name, warning -> {});
            return name + " does not open as a graph";
        } catch (InputException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
