package treeid.lab.experiment;

import static treeid.support.InputException.quote;

import java.io.File;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import treeid.lab.search.SeededDraws;
import treeid.phy.bus.Shapes;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.Words;

/** Reads the value of {@code --network}. */
public final class NetworkParser {
    public static final String FORMS = """
            NETWORK is ring:8, complete:8, grid:4x4, connected:20 (from the seed; connected:20@7 fixes it), pair,
            chain:8, star:5, tree:63, random:20, links written inline as in 'a--b--c', a Graphviz file or a log.""";

    private static final int MAX_RING = 5_000_000;
    private static final int MAX_COMPLETE = 2_000;
    private static final int MAX_GRID = 1_000_000;

    /** Finding the diameter of such a graph takes a search from a good share of its nodes. */
    private static final int MAX_CONNECTED = 10_000;

    private static final List<String> OWN_SHAPES = List.of("ring", "complete", "grid", "connected");
    private static final Pattern SHAPE = Pattern.compile("([a-z]+)(?::([^@]*)(@.*)?)?");

    private NetworkParser() {}

    /** Whatever could also be a bus is left to the given reader. */
    public static List<NamedNetwork> read(String text, long seed, Function<String, NamedNetwork> buses) {
        Matcher parts = SHAPE.matcher(text);
        if (!parts.matches() || text.contains("--")) return List.of(buses.apply(text));
        String name = parts.group(1);
        if (!OWN_SHAPES.contains(name) && !Shapes.names().contains(name)) {
            String hint = Words.suggestion(name, OWN_SHAPES);
            if (parts.group(2) != null && !hint.isEmpty() && !new File(text).exists())
                throw new InputException(quote(name) + " is not a shape" + hint);
            return List.of(buses.apply(text));
        }
        if (parts.group(2) == null) {
            if (!OWN_SHAPES.contains(name)) return List.of(buses.apply(text));
            throw new InputException("give the size, as in " + name + (name.equals("grid") ? ":4x4" : ":8"));
        }
        String fixed = parts.group(3) == null ? "" : parts.group(3);
        if (!fixed.isEmpty() && !name.equals("random") && !name.equals("connected"))
            throw new InputException("only random and connected take a seed after @");
        return LabValues.sizes(parts.group(2)).stream()
                .distinct()
                .map(size -> switch (name) {
                    case "ring" -> NamedNetwork.ring((int) Quantities.count(size, 2, MAX_RING));
                    case "complete" -> NamedNetwork.complete((int) Quantities.count(size, 1, MAX_COMPLETE));
                    case "grid" -> grid(size);
                    case "connected" -> connected((int) Quantities.count(size, 1, MAX_CONNECTED), fixed, seed);
                    default -> buses.apply(name + ":" + size + fixed);
                })
                .toList();
    }

    public static boolean dependsOnSeed(String text) {
        return text.matches("(random|connected):[^@]*");
    }

    private static NamedNetwork grid(String size) {
        String[] sides = size.split("[xX×]", -1);
        if (sides.length != 2)
            throw new InputException(quote(size) + " is not rows by columns; write it as in grid:4x4");
        int rows = (int) Quantities.count(sides[0], 1, MAX_GRID);
        int columns = (int) Quantities.count(sides[1], 1, MAX_GRID);
        if ((long) rows * columns > MAX_GRID)
            throw new InputException("a grid has at most " + Words.count(MAX_GRID, "node"));
        IntStream.Builder ends = IntStream.builder();
        for (int node = 0; node < rows * columns; node++) {
            if (node % columns + 1 < columns) ends.add(node).add(node + 1);
            if (node / columns + 1 < rows) ends.add(node).add(node + columns);
        }
        return NamedNetwork.linked(
                "grid:" + rows + "x" + columns, rows * columns, ends.build().toArray());
    }

    /** A random tree, and then further links between random pairs until there are half as many again. */
    private static NamedNetwork connected(int size, String fixed, long seed) {
        SeededDraws random = new SeededDraws(
                List.of(),
                fixed.isEmpty() ? seed : Quantities.count(fixed.substring(1), Long.MIN_VALUE, Long.MAX_VALUE));
        long links = Math.min(size - 1 + size / 2, (long) size * (size - 1) / 2);
        Set<List<Integer>> taken = new HashSet<>();
        IntStream.Builder ends = IntStream.builder();
        while (taken.size() < links) {
            int later = taken.size() < size - 1 ? taken.size() + 1 : random.below(size);
            int earlier = random.below(taken.size() < size - 1 ? later : size);
            if (earlier < later && taken.add(List.of(earlier, later)))
                ends.add(earlier).add(later);
        }
        return NamedNetwork.linked(
                "connected:" + size + fixed, size, ends.build().toArray());
    }
}
