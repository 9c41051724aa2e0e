package treeid.cli.run;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.cli.bus.TreeDrawing;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Text;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.support.Words;
import treeid.tree.BringUpResult;
import treeid.tree.ContentionRound;
import treeid.tree.Election;
import treeid.tree.Identities;
import treeid.tree.Outcome;
import treeid.tree.diagnosis.BusGraph;
import treeid.tree.diagnosis.Diagnosis;
import treeid.tree.diagnosis.ElectionFigures;
import treeid.tree.selfid.GapCount;
import treeid.tree.selfid.SelfId;

/** What {@code run} says of one bus, or of one separate part, to people and as JSON. */
record ElectionReport(BringUpResult result, Election election) {

    List<String> drawing() {
        List<Integer> tops = nodes().stream()
                .filter(node -> election.node(node).parent().isEmpty())
                .toList();
        return TreeDrawing.lines(tops, election.bus().size(), this::children, this::label);
    }

    String headline() {
        if (election.diagnosis().isPresent())
            return Text.sentence(election.diagnosis().get().cause());
        ElectionFigures figures = election.figures();
        String resets = figures.resets() == 0 ? "" : ", across " + Words.count(figures.resets(), "further reset");
        return name(election.root()) + " is root, " + figures.electionTime().orElseThrow()
                + " after tree identify began" + resets + ".";
    }

    /** What happened, beginning with the headline. */
    List<String> summary() {
        ElectionFigures figures = election.figures();
        List<String> rounds = RoundsText.lines(election.rounds(), result.bus());
        List<String> lines = new ArrayList<>();
        lines.add(headline());
        if (figures.contentionTime().isPresent())
            lines.add("Root contention took " + Words.count(election.roundCount(), "round") + " and "
                    + figures.contentionTime().get() + (rounds.isEmpty() ? "." : ":"));
        else if (figures.elected()) lines.add("There was no root contention.");
        rounds.forEach(round -> lines.add("  " + round));
        election.diagnosis().ifPresent(diagnosis -> {
            if (figures.loop() && figures.resets() > 0) {
                boolean allOnLoops = BusGraph.loopNodes(election.bus()).cardinality()
                        == election.bus().size();
                String why = allOnLoops ? "." : ", as nodes outside a loop do when they give up on their handshakes.";
                lines.add("Meanwhile the bus reset itself " + Words.count(figures.resets(), "time") + why);
            }
            lines.addAll(diagnosis.details());
            lines.add(diagnosis.advice());
        });
        // The resource manager and the gap count matter only where something has set a gap count.
        Identities ids = election.identities().orElse(null);
        if (ids == null || ids.selfIds().stream().allMatch(id -> id.chip().gapCount() == Chip.MAX_GAP_COUNT))
            return lines;
        String manager = name(ids.resourceManager());
        lines.add((manager == null ? "No node contends to be" : manager + " is")
                + " resource manager. The best gap count for " + Words.count(ids.maxHops(), "hop") + " is "
                + GapCount.best(ids.maxHops()) + ".");
        return lines;
    }

    private List<Integer> nodes() {
        return IntStream.range(0, election.bus().size()).boxed().toList();
    }

    private List<Integer> children(int node) {
        Stream<Integer> peers =
                election.bus().links(node).stream().map(Link::peer).distinct();
        return peers.filter(peer -> election.node(peer).parent().orElse(-1) == node)
                .toList();
    }

    private String label(int node) {
        List<String> notes = new ArrayList<>();
        if (election.root().equals(OptionalInt.of(node))) notes.add("root");
        election.identities().ifPresent(ids -> {
            notes.add("ID " + ids.phyId(node));
            // Gap counts and initiators are worth telling where they can change from one generation to the next.
            if (result.generations().size() == 1) return;
            notes.add("gap " + ids.selfId(node).chip().gapCount());
            if (ids.selfId(node).initiatedReset()) notes.add("began the reset");
        });
        NodeSettings settings = election.bus().nodes().get(node);
        if (settings.edition() != settings.bus().get(Setting.EDITION))
            notes.add("edition " + settings.edition().label());
        int inWholeBus = result.bus().topology().indexOf(settings.name());
        if (settings.forceRoot())
            notes.add(result.bus().nodes().get(inWholeBus).forceRoot() ? "force_root" : "root hold-off");
        if (election.outcome() != Outcome.ELECTED)
            notes.add("in " + election.node(node).state().code());
        if (election.node(node).loopTimeout()) notes.add("timed out");
        election.node(node).brokenRule().ifPresent(rule -> notes.add("rig, broke " + rule.name()));
        return settings.name() + (notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")");
    }

    List<Integer> quadlets() {
        return election.identities().map(Identities::quadlets).orElse(List.of());
    }

    /** Adds every field but the nodes. */
    Fields figures(Fields json) {
        Optional<Identities> ids = election.identities();
        List<String> selfIds =
                quadlets().stream().map(HexFormat.of()::toHexDigits).toList();
        return json.put("outcome", election.outcome())
                .put("cause", election.diagnosis().map(Diagnosis::cause))
                .put("details", election.diagnosis().map(Diagnosis::details).orElse(List.of()))
                .put("advice", election.diagnosis().map(Diagnosis::advice))
                .put("root", name(election.root()))
                .put("election_ns", election.figures().electionTime())
                .put("contention_rounds", election.figures().rounds())
                .put("contention_ns", election.figures().contentionTime())
                .put("resets", election.figures().resets())
                .put("resource_manager", ids.map(known -> name(known.resourceManager())))
                .put("max_hops", ids.map(Identities::maxHops))
                .put("best_gap_count", ids.map(known -> GapCount.best(known.maxHops())))
                .put("self_ids", selfIds)
                .putEach("rounds", election.rounds(), ElectionReport::round);
    }

    private static Fields round(ContentionRound round) {
        Function<ContentionRound.Throw, Fields> thrown = one ->
                new Fields().put("node", one.node()).put("coin", one.coin()).put("wait_ns", one.waitTime());
        return new Fields().put("round", round.number()).putEach("throws", round.throwsMade(), thrown);
    }

    Fields json() {
        return figures(new Fields()).putEach("nodes", nodes(), this::node);
    }

    Fields node(int node) {
        Optional<SelfId> own = election.identities().map(ids -> ids.selfId(node));
        Fields fields = new Fields()
                .put("name", election.bus().name(node))
                .put("parent", name(election.node(node).parent()))
                .put("state", election.node(node).state().code())
                .put("loop_timeout", election.node(node).loopTimeout())
                .put("phy_id", election.identities().map(ids -> ids.phyId(node)))
                .put("gap_count", own.map(id -> id.chip().gapCount()))
                .put("initiated_reset", own.map(SelfId::initiatedReset));
        election.node(node).brokenRule().ifPresent(rule -> fields.put("broken_rule", rule.name()));
        return fields;
    }

    private @Nullable String name(OptionalInt node) {
        return node.isPresent() ? election.bus().name(node.getAsInt()) : null;
    }
}
