package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.support.Numbers;
import treeid.support.Words;

/** Who can become root, in the solved rows of one setting. A chance of anything from 0 to 1 gets a sentence, and no figure. */
record RootsText(List<Figures> rows) {
    /** With more nodes, their chances are told for the first row alone. */
    private static final int MOST_COLUMNS = 4;

    private static final String ANY_CHANCE = share(new Bounds.Range(0, 1));

    private List<String> candidates() {
        return rows.get(0).roots().keySet().stream()
                .filter(node -> rows.stream().anyMatch(row -> range(row, node).max() > 0))
                .toList();
    }

    private List<String> withFigures() {
        return candidates().stream()
                .filter(node ->
                        rows.stream().anyMatch(row -> !share(range(row, node)).equals(ANY_CHANCE)))
                .toList();
    }

    private boolean asColumns() {
        return rows.size() > 1 && withFigures().size() <= MOST_COLUMNS;
    }

    <R> Table<R> withColumns(Table<R> table, Function<R, Figures> figures) {
        if (!asColumns()) return table;
        for (String node : withFigures())
            table.number(node + " is root", figures.andThen(row -> row.isSolved() ? share(range(row, node)) : ""));
        return table;
    }

    void print(Terminal terminal) {
        Figures first = rows.get(0);
        List<String> withFigures = withFigures();
        if (!asColumns() && !withFigures.isEmpty()) {
            terminal.line("");
            String where = rows.size() > 1 ? " at p_fast " + Numbers.number(first.pFast()) : "";
            new Table<String>()
                    .text("node", node -> node)
                    .number("chance of becoming root" + where, node -> share(range(first, node)))
                    .print(withFigures, terminal);
        }
        List<String> open = candidates().stream()
                .filter(node -> !withFigures.contains(node))
                .toList();
        String who = open.size() == first.roots().size()
                ? "any node"
                : (open.size() > 1 ? "any of " : "") + Words.list(open);
        List<String> sentences = new ArrayList<>();
        if (!open.isEmpty())
            sentences.add(first.exact() ? "Timing alone can make " + who + " root." : "The root may be " + who + ".");
        if (candidates().size() < first.roots().size()) sentences.add("No other node can become root.");
        if (!sentences.isEmpty()) terminal.line(String.join(" ", sentences));
    }

    private static Bounds.Range range(Figures row, String node) {
        return Objects.requireNonNull(row.roots().get(node));
    }

    private static String share(Bounds.Range range) {
        String least = Numbers.fixed(range.min(), 4);
        String greatest = Numbers.fixed(range.max(), 4);
        return least.equals(greatest) ? least : least + " to " + greatest;
    }
}
