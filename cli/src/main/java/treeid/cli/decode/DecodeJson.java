package treeid.cli.decode;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.shell.Fields;
import treeid.phy.bus.Chip;
import treeid.phy.internal.Words;
import treeid.tree.GapCount;
import treeid.tree.SelfId;
import treeid.tree.log.DriverError;
import treeid.tree.log.LogReader;
import treeid.tree.log.LoggedTree;
import treeid.tree.log.Reset;

/** The JSON of {@code decode}. */
final class DecodeJson {
    private DecodeJson() {}

    /** The lists are made as they are written, so errors and warnings are those of the whole log. */
    static Fields document(Stream<Reset> resets, LogReader log) {
        Iterable<Fields> sets = () -> resets.map(DecodeJson::reset).iterator();
        Iterable<Fields> errors =
                () -> log.errors().stream().map(DecodeJson::error).iterator();
        Iterable<String> warnings = () -> log.warnings().iterator();
        return Fields.document().put("resets", sets).put("errors", errors).put("warnings", warnings);
    }

    private static Fields reset(Reset reset) {
        Optional<LoggedTree> tree = reset.tree();
        return new Fields()
                .put("reset", reset.number())
                .put("line", reset.origin().line())
                .put("controller", Optional.of(reset.origin().controller()).filter(name -> !name.isEmpty()))
                .put("status", Words.word(reset.status()))
                .put("problems", reset.problems())
                .put("root", tree.map(LoggedTree::root))
                .put("max_hops", tree.map(LoggedTree::maxHops))
                .put("best_gap_count", tree.map(found -> GapCount.best(found.maxHops())))
                .put("resource_manager", tree.map(LoggedTree::resourceManager))
                .put("self_ids", reset.hexQuadlets())
                .putEach(
                        "nodes",
                        tree.map(LoggedTree::nodes).orElse(List.of()),
                        node -> node(node, tree.orElseThrow().parent(node.phyId())));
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

    private static Fields error(DriverError error) {
        return new Fields()
                .put("text", error.text())
                .put("line", error.line())
                .put("count", error.count())
                .put("explanation", error.explanation());
    }
}
