package treeid.cli.run;

import java.util.List;
import java.util.Optional;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.phy.internal.Words;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.Election;
import treeid.tree.Generation;
import treeid.tree.HotPlug;
import treeid.tree.Outcome;
import treeid.tree.ResetKind;

/** What {@code run} says of a trial. */
record RunReport(String label, BringUp run, BringUpResult result) {
    String title() {
        List<String> editions = result.bus().nodes().stream()
                .map(node -> node.edition().label())
                .distinct()
                .sorted()
                .toList();
        return label + ": " + Words.count(result.bus().size(), "node")
                + (editions.size() == 1 ? ", edition " : ", editions ") + Words.list(editions) + ", seed " + run.seed()
                + (run.trial() == 0 ? "" : ", trial " + run.trial());
    }

    private boolean hasGenerations() {
        return HotPlug.hasEvents(result.bus().topology())
                || result.bus().topology().hasSoftware();
    }

    void print(Terminal terminal) {
        terminal.line(title());
        int number = 0;
        for (Generation generation : result.generations()) {
            int parts = generation.parts().size();
            if (hasGenerations()) {
                terminal.line("");
                terminal.line(
                        Style.STRONG,
                        "Generation " + ++number + ", from " + generation.start() + ": " + generation.cause()
                                + (parts == 1 ? "" : "; " + parts + " separate parts"));
                if (generation.reset() == ResetKind.DOUBLED)
                    terminal.line("The short reset doubled: a long one began "
                            + generation.doubledAfter().orElseThrow() + " after it.");
            }
            for (Election part : generation.parts()) {
                terminal.line("");
                new ElectionReport(result, part).print(terminal);
            }
            generation.notes().forEach(note -> terminal.line(note + "."));
        }
        unsettled().ifPresent(verdict -> {
            terminal.line("");
            terminal.line(Style.BAD, verdict);
        });
    }

    /** Present if the manager is why the bus has not settled. */
    Optional<String> unsettled() {
        if (result.neverSettles())
            return Optional.of(
                    "The bus never settles: its manager keeps resetting it, and each reset brings back what it meant to mend.");
        boolean cutOff = !result.settled() && result.election().outcome() == Outcome.ELECTED;
        return cutOff
                ? Optional.of("The bus has not settled: the run ended before its manager was done.")
                : Optional.empty();
    }

    Fields json(List<String> warnings) {
        List<Generation> generations = result.generations();
        Fields json = whole(
                generations.get(generations.size() - 1),
                Fields.document().put("bus", label).put("seed", run.seed()).put("trial", run.trial()));
        if (hasGenerations()) {
            json.putEach(
                    "generations",
                    generations,
                    generation -> whole(
                                    generation,
                                    new Fields()
                                            .put("start_ns", generation.start())
                                            .put("event", generation.cause())
                                            .put("reset", Words.word(generation.reset()))
                                            .put("doubled_after_ns", generation.doubledAfter())
                                            .put("notes", generation.notes()))
                            .putEach(
                                    "parts",
                                    generation.parts(),
                                    part -> new ElectionReport(result, part).json(new Fields())));
        }
        return json.put("settled", result.settled()).put("warnings", warnings);
    }

    private Fields whole(Generation generation, Fields json) {
        return new ElectionReport(result, generation.election())
                .figures(json)
                .putEach("nodes", result.bus().nodes(), node -> {
                    Election part = generation.partOf(node.name());
                    return new ElectionReport(result, part)
                            .node(part.bus().topology().indexOf(node.name()));
                });
    }
}
