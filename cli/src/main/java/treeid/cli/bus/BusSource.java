package treeid.cli.bus;

import static treeid.support.InputException.quote;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.diagnostics.log.LogReader;
import treeid.diagnostics.log.Problem;
import treeid.diagnostics.log.Reset;
import treeid.diagnostics.log.ResetChoice;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;
import treeid.phy.dot.DotReader;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.Lists;
import treeid.support.Quantities;
import treeid.support.Series;
import treeid.support.TextInput;
import treeid.support.Words;

/**
 * A BUS argument that has been read: its topology, the file it came from if any, and what was doubtful in it.
 *
 * @param logged the set that it was built from, if it is a log
 */
public record BusSource(
        String label, Topology topology, List<Path> files, List<String> warnings, Optional<Reset> logged) {
    public static final String NOT_A_LOG = "has no message of a FireWire driver, and no self-IDs";

    private static final int MOST_SIZES = 256;

    public BusSource(String label, Topology topology, List<Path> files, List<String> warnings) {
        this(label, topology, files, warnings, Optional.empty());
    }

    /**
     * Reads a file, a shape, inline cables, or for {@code -} the given stream.
     *
     * @param seed picks a random shape
     * @param reset which set of a log to take
     */
    public static BusSource read(String argument, long seed, OptionalLong reset, InputStream standardInput) {
        try {
            BusSource source = open(argument, seed, reset, standardInput);
            if (reset.isPresent() && source.logged().isEmpty())
                throw new InputException(
                        "--reset picks a set of a self-ID log, and " + quote(argument) + " is not a log");
            return source;
        } catch (IOException e) {
            throw FileNames.unreadable(argument, e);
        }
    }

    /** The buses that one argument of a sweep names: a shape for each size of a list, and a random one with its seed. */
    public static List<String> expand(String argument, long seed) {
        Matcher parts = Pattern.compile("([a-z-]+:)([^@]+)(@.*)?").matcher(argument);
        if (!parts.matches() || !Shapes.isShape(argument) || isInline(argument)) return List.of(argument);
        String ending = parts.group(3) != null ? parts.group(3) : parts.group(1).equals("random:") ? "@" + seed : "";
        if (!parts.group(2).matches(".*[,:].*")) return List.of(parts.group(1) + parts.group(2) + ending);
        List<BigDecimal> sizes = InputException.at(argument, () -> Series.parseWhole(parts.group(2), BusSource::size));
        if (sizes.size() > MOST_SIZES)
            throw new InputException(argument + ": a list has at most " + MOST_SIZES + " sizes");
        return sizes.stream().map(size -> parts.group(1) + size + ending).toList();
    }

    private static BigDecimal size(String text) {
        if (text.matches("0\\d\\d"))
            throw new InputException("a comma separates sizes, so write thousands without one");
        return BigDecimal.valueOf(Quantities.count(text, 1, Topology.MAX_NODES));
    }

    private static BusSource open(String argument, long seed, OptionalLong reset, InputStream standardInput)
            throws IOException {
        List<String> warnings = new ArrayList<>();
        if (argument.equals("-")) return read(argument, TextInput.of(standardInput), reset);
        if (Shapes.isShape(argument) && !isInline(argument))
            return new BusSource(argument, Shapes.parse(argument, seed), List.of(), warnings);
        File file = new File(argument);
        if (file.isDirectory()) throw new InputException(quote(argument) + " is a folder; give a bus file");
        if (!file.exists()) {
            if (!isInline(argument)) throw notFound(argument);
            return new BusSource(argument, DotReader.inline(argument, warnings::add), List.of(), warnings);
        }
        Path path = FileNames.path(argument);
        if (isNamedAsGraph(argument))
            return new BusSource(argument, DotReader.read(path, warnings::add), List.of(path), warnings);
        try (Reader input = TextInput.open(path)) {
            return read(argument, input, reset);
        }
    }

    /** Reads a graph or a log, in one pass, since a pipe cannot be read twice. */
    private static BusSource read(String label, Reader input, OptionalLong number) throws IOException {
        String name = label.equals("-") ? "stdin" : label;
        List<Path> files = List.of(TextInput.path(label));
        List<String> warnings = new ArrayList<>();
        InputSniffer start = new InputSniffer(input);
        if (start.isGraph())
            return new BusSource(label, DotReader.read(start.whole(), name, warnings::add), files, warnings);
        LogReader log = new LogReader(start.whole()::read);
        ResetChoice choice = new ResetChoice(name, number);
        while (!choice.settled()) {
            Optional<Reset> next = log.next();
            if (next.isEmpty()) break;
            choice.offer(next.get());
        }
        if (!log.recognised()) throw new InputException(start.whyNoGraph(name) + "; nor is it a log: it " + NOT_A_LOG);
        Reset reset = choice.usable();
        List<String> problems = reset.problems().stream().map(Problem::text).toList();
        Lists.concat(log.warnings(), choice.warnings(), problems).forEach(text -> warnings.add(name + ": " + text));
        return new BusSource(label, reset.tree().orElseThrow().topology(), files, warnings, Optional.of(reset));
    }

    /** Its own files, and those of the back-off rules of a bus that was made from it. */
    public List<Path> filesOf(Bus bus) {
        return Lists.concat(files, bus.topology().ruleFiles(bus.settings()));
    }

    /** The settings with the logged initiators, unless they name their own. */
    public BusSettings complete(BusSettings settings) {
        if (logged.isEmpty() || !settings.get(Setting.INITIATORS).isEmpty()) return settings;
        return settings.with(
                Setting.INITIATORS, logged.get().tree().orElseThrow().initiators());
    }

    private static boolean isNamedAsGraph(String argument) {
        return argument.matches("(?is).*\\.(dot|gv)(\\.gz)?");
    }

    /** A missing {@code a--b.dot} is a mistyped file, not a cable to a node named b.dot. */
    private static boolean isInline(String argument) {
        return (argument.contains("--") || argument.contains("->")) && !isNamedAsGraph(argument);
    }

    private static InputException notFound(String argument) {
        File file = new File(argument);
        // The name may be one that no Path can have.
        File folder = file.getAbsoluteFile().getParentFile();
        String[] siblings = folder == null ? null : folder.list();
        String hint = Words.suggestion(argument.replaceFirst("[:\\d].*", ""), Shapes.names());
        if (hint.isEmpty() && siblings != null)
            hint = Words.suggestion(file.getName(), new TreeSet<>(List.of(siblings)));
        return new InputException(
                quote(argument) + " is not a file, a shape such as chain:8 or cables such as a--b" + hint);
    }
}
