package treeid.cli.decode;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Stream;
import treeid.cli.shell.Fields;
import treeid.diagnostics.log.LogReader;
import treeid.diagnostics.log.LoggedLine;
import treeid.diagnostics.log.LoggedTree;
import treeid.diagnostics.log.Problem;
import treeid.diagnostics.log.Reset;
import treeid.diagnostics.log.Verdict;
import treeid.phy.bus.Chip;
import treeid.support.Words;
import treeid.tree.selfid.SelfId;

/** The JSON of {@code decode}. */
final class DecodeJson {
    private DecodeJson() {}

    /** The lists are made as they are written, so what follows the resets is about the whole log. */
    static Fields document(Stream<Reset> resets, LogReader log) {
        Iterable<Fields> sets = () -> resets.map(DecodeJson::reset).iterator();
        Iterable<String> warnings = () -> log.warnings().iterator();
        Supplier<Fields> verdict = () -> verdict(log.verdict());
        return Fields.document()
                .put("resets", sets)
                .put("errors", lines(log::errors))
                .put("warnings", warnings)
                .put("messages", lines(log::messages))
                .put("unknown_lines", lines(log::unknownLines))
                .put("verdict", verdict);
    }

    private static Fields verdict(Verdict verdict) {
        return new Fields()
                .put("kind", Words.word(verdict.kind()))
                .put("text", verdict.text())
                .put("next_step", verdict.nextStep());
    }

    private static Iterable<Fields> lines(Supplier<List<LoggedLine>> lines) {
        return () -> lines.get().stream().map(DecodeJson::line).iterator();
    }

    private static Fields line(LoggedLine line) {
        Fields fields =
                new Fields().put("text", line.text()).put("line", line.line()).put("count", line.count());
        return line.explanation().isEmpty() ? fields : fields.put("explanation", line.explanation());
    }

    private static Fields reset(Reset reset) {
        Optional<LoggedTree> tree = reset.tree();
        OptionalDouble since = reset.secondsSincePrevious();
        return new Fields()
                .put("reset", reset.number())
                .put("line", reset.line())
                .put("controller", Optional.of(reset.controller()).filter(name -> !name.isEmpty()))
                .put("status", Words.word(reset.status()))
                .put("problems", reset.problems().stream().map(Problem::text).toList())
                .put("root", tree.map(LoggedTree::root))
                .put("max_hops", tree.map(LoggedTree::maxHops))
                .put("best_gap_count", tree.map(LoggedTree::bestGapCount))
                .put("resource_manager", tree.map(LoggedTree::resourceManager))
                .put("self_ids", reset.hexQuadlets())
                .putEach(
                        "nodes",
                        tree.map(LoggedTree::nodes).orElse(List.of()),
                        node -> node(node, tree.orElseThrow().parent(node.phyId())))
                .put("changes", reset.changes())
                .put("since_previous_ns", since.isPresent() ? Math.round(since.getAsDouble() * 1e6) * 1000 : null);
    }

    private static Fields node(SelfId node, int parent) {
        Chip chip = node.chip();
        return new Fields()
                .put("phy_id", node.phyId())
                .put("parent", parent < 0 ? null : parent)
                .put("speed", Words.word(chip.speed()))
                .put("link", chip.link())
                .put("contender", chip.contender())
                .put("power_class", chip.powerClass())
                .put("gap_count", chip.gapCount())
                .put("initiated_reset", node.initiatedReset())
                .put("ports", node.ports().stream().map(Words::word).toList());
    }
}
