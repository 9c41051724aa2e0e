package treeid.cli.bus;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import treeid.phy.dot.DotReader;
import treeid.support.InputException;

/** The start of a text, which tell a graph from a log. */
final class InputSniffer {
    private static final int CHARS = 1 << 20;

    /** Blanks and comments, then DOT's first keyword. Nothing backtracks, so no input takes long or deep. */
    private static final Pattern SKIPPED =
            Pattern.compile("[\\s\\p{Z}\\p{Cf}]++|(?://|#)[^\\r\\n]*+|(?s:/\\*.*?(?:\\*/|\\z))");

    private static final Pattern KEYWORD = Pattern.compile("(?i)(?:strict|graph|digraph)\\b");

    private final String text;
    private final PushbackReader whole;

    InputSniffer(Reader in) throws IOException {
        char[] first = new char[CHARS];
        int count = IOUtils.read(in, first);
        text = new String(first, 0, count);
        whole = new PushbackReader(in, CHARS);
        whole.unread(first, 0, count);
    }

    /** The text from its start. A terminal that has given its end is not asked again. */
    Reader whole() {
        return text.length() < CHARS ? new StringReader(text) : whole;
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
