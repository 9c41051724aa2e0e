package treeid.phy.dot;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Location;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.support.InputException;
import treeid.support.TextInput;

/**
 * Reads a topology from Graphviz's DOT language. Bad input is an {@link InputException}; it and each warning start
 * with {@code source:line:column}.
 */
public final class DotReader {
    private static final int MAX_MEGABYTES = 64;
    private static final int MAX_BYTES = MAX_MEGABYTES << 20;

    private DotReader() {}

    /**
     * Reads a file in UTF-8, or in UTF-16 with a byte-order mark, and unpacks one whose name ends in {@code .gz}. The path
     * of a back-off rule in it counts from the file's folder.
     */
    public static Topology read(Path file, Consumer<String> warnings) throws IOException {
        try (Reader input = TextInput.open(file)) {
            return relativeTo(file, read(input, file.toString(), warnings));
        }
    }

    /** Reads text to its end. {@code source} names it in messages. */
    public static Topology read(Reader input, String source, Consumer<String> warnings) throws IOException {
        return parse(TextInput.readAll(input, MAX_BYTES).orElseThrow(() -> tooLarge(source)), source, warnings);
    }

    /** Reads the text of a whole graph. {@code source} names it in messages. */
    public static Topology parse(String text, String source, Consumer<String> warnings) {
        return parser(text, source, false, warnings).graph();
    }

    /** Reads bare statements such as {@code mac--hub--cam-1; hub--disk}, where hyphens and points need no quotes. */
    public static Topology inline(String cables, Consumer<String> warnings) {
        return parser(cables, "inline", true, warnings).statements();
    }

    private static Topology relativeTo(Path file, Topology topology) {
        // A default gives many nodes one rule, which they go on sharing.
        Map<Path, BackoffRule> rules = new HashMap<>();
        List<Node> nodes = new ArrayList<>(topology.nodes());
        nodes.replaceAll(node -> node.get(Setting.BACKOFF) instanceof BackoffRule.JavaFile rule
                ? node.with(
                        Setting.BACKOFF,
                        rules.computeIfAbsent(file.resolveSibling(rule.path()), BackoffRule.JavaFile::new))
                : node);
        return rules.isEmpty() ? topology : Topology.of(nodes, topology.cables());
    }

    private static Parser parser(String text, String source, boolean looseNames, Consumer<String> warnings) {
        if (text.length() > MAX_BYTES) throw tooLarge(source);
        return new Parser(new Lexer(text, source, looseNames), warnings);
    }

    private static InputException tooLarge(String source) {
        return new Location(source, 0, 0)
                .error("larger than " + MAX_MEGABYTES
                        + " MB; that is the limit, so use a smaller graph or strip its layout");
    }
}
