package treeid.cli.run;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import treeid.cli.bus.TreeDrawing;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.phy.bus.Link;
import treeid.phy.internal.Words;
import treeid.tree.BringUpResult;
import treeid.tree.Diagnosis;
import treeid.tree.Election;
import treeid.tree.GapCount;
import treeid.tree.Identities;
import treeid.tree.Outcome;
import treeid.tree.SelfId;

/** What {@code run} says of one bus, or of one separate part, to people and as JSON. */
record ElectionReport(BringUpResult result, Election election) {
    /** Draws the tree, and says what happened. */
    void print(Terminal terminal) {
        List<Integer> tops =
                nodes().stream().filter(node -> election.parent(node).isEmpty()).toList();
        TreeDrawing.lines(tops, election.bus().size(), this::children, this::label)
                .forEach(terminal::line);
        terminal.line("");
        List<String> lines = summary(RoundsText.lines(result.rounds(election), result.bus()));
        terminal.line(election.outcome() == Outcome.ELECTED ? Style.GOOD : Style.BAD, lines.get(0));
        lines.subList(1, lines.size()).forEach(terminal::line);
    }

    /** The rounds are lines about the coins. */
    List<String> summary(List<String> rounds) {
        List<String> lines = new ArrayList<>();
        election.diagnosis().ifPresentOrElse(diagnosis -> lines.add(Text.sentence(diagnosis.cause())), () -> {
            String resets = election.resets() == 0 ? "" : ", across " + Words.count(election.resets(), "further reset");
            lines.add(name(election.root()) + " is root, "
                    + election.electionTime().orElseThrow() + " after tree identify began" + resets + ".");
            lines.add(election.contentionTime()
                    .map(time -> "Root contention took " + Words.count(election.contentionRounds(), "round") + " and "
                            + time + (rounds.isEmpty() ? "." : ":"))
                    .orElse("There was no root contention."));
        });
        rounds.forEach(round -> lines.add("  " + round));
        election.diagnosis().ifPresent(diagnosis -> {
            if (election.outcome() == Outcome.LOOP && election.resets() > 0) {
                lines.add("The nodes outside it gave up on their handshakes and reset the bus "
                        + Words.count(election.resets(), "time") + ".");
            }
            lines.addAll(diagnosis.details());
            lines.add(diagnosis.advice());
        });
        election.identities()
                .ifPresent(ids -> lines.add((ids.resourceManager().isPresent()
                                ? name(ids.resourceManager()) + " is resource manager."
                                : "No node contends to be resource manager.")
                        + " The best gap count for " + Words.count(ids.maxHops(), "hop") + " is "
                        + GapCount.best(ids.maxHops()) + "."));
        return lines;
    }

    private List<Integer> nodes() {
        return IntStream.range(0, election.bus().size()).boxed().toList();
    }

    private List<Integer> children(int node) {
        return election.bus().links(node).stream()
                .map(Link::peer)
                .filter(peer -> election.parent(peer).equals(OptionalInt.of(node)))
                .distinct()
                .toList();
    }

    private String label(int node) {
        List<String> notes = new ArrayList<>();
        if (election.root().equals(OptionalInt.of(node))) notes.add("root");
        election.identities().ifPresent(ids -> notes.add("ID " + ids.phyId(node)));
        boolean arbitrates = result.bus().topology().hasSoftware();
        election.identities()
                .filter(ids -> arbitrates)
                .map(ids -> ids.selfId(node))
                .ifPresent(own -> {
                    notes.add("gap " + own.chip().gapCount());
                    if (own.initiatedReset()) notes.add("began the reset");
                });
        Edition edition = election.bus().nodes().get(node).edition();
        if (edition != election.bus().settings().edition()) notes.add("edition " + edition.label());
        if (election.bus().nodes().get(node).forceRoot()) notes.add(arbitrates ? "root hold-off" : "force_root");
        if (election.outcome() != Outcome.ELECTED)
            notes.add("in " + election.state(node).code());
        if (election.loopTimeout(node)) notes.add("timed out");
        election.brokenRule(node).ifPresent(rule -> notes.add("rig, broke " + rule.name()));
        return election.bus().name(node) + (notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")");
    }

    List<Integer> quadlets() {
        return election.identities().map(Identities::quadlets).orElse(List.of());
    }

    /** Adds every field but the nodes. */
    Fields figures(Fields json) {
        Optional<Identities> ids = election.identities();
        return json.put("outcome", election.outcome().word())
                .put("cause", election.diagnosis().map(Diagnosis::cause))
                .put("details", election.diagnosis().map(Diagnosis::details).orElse(List.of()))
                .put("advice", election.diagnosis().map(Diagnosis::advice))
                .put("root", name(election.root()))
                .put("election_ns", election.electionTime())
                .put("contention_rounds", election.contentionRounds())
                .put("contention_ns", election.contentionTime())
                .put("resets", election.resets())
                .put(
                        "resource_manager",
                        name(ids.map(Identities::resourceManager).orElse(OptionalInt.empty())))
                .put("max_hops", ids.map(Identities::maxHops))
                .put("best_gap_count", ids.map(known -> GapCount.best(known.maxHops())))
                .put(
                        "self_ids",
                        quadlets().stream().map(HexFormat.of()::toHexDigits).toList())
                .putEach(
                        "rounds",
                        result.rounds(election),
                        round -> new Fields()
                                .put("round", round.number())
                                .putEach(
                                        "throws",
                                        round.throwsMade(),
                                        one -> new Fields()
                                                .put("node", one.node())
                                                .put("coin", one.coin().map(Coin::word))
                                                .put("wait_ns", one.waitTime())));
    }

    Fields json(Fields json) {
        return figures(json).putEach("nodes", nodes(), this::node);
    }

    Fields node(int node) {
        Optional<SelfId> own = election.identities().map(ids -> ids.selfId(node));
        Fields fields = new Fields()
                .put("name", election.bus().name(node))
                .put("parent", name(election.parent(node)))
                .put("state", election.state(node).code())
                .put("loop_timeout", election.loopTimeout(node))
                .put("phy_id", election.identities().map(ids -> ids.phyId(node)))
                .put("gap_count", own.map(id -> id.chip().gapCount()))
                .put("initiated_reset", own.map(SelfId::initiatedReset));
        election.brokenRule(node).ifPresent(rule -> fields.put("broken_rule", rule.name()));
        return fields;
    }

    private @Nullable String name(OptionalInt node) {
        return node.isPresent() ? election.bus().name(node.getAsInt()) : null;
    }
}
