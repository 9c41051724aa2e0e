package treeid.cli.run;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;
import treeid.cli.viewer.Account;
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
            List<String> opening = opening(++number, generation);
            if (!opening.isEmpty()) {
                terminal.line("");
                terminal.line(Style.STRONG, opening.get(0));
                opening.subList(1, opening.size()).forEach(terminal::line);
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

    /** A heading and what follows it, or nothing for a bus that has only ever one generation. */
    private List<String> opening(int number, Generation generation) {
        if (!hasGenerations()) return List.of();
        int parts = generation.parts().size();
        String heading = "Generation " + number + ", from " + generation.start() + ": " + generation.cause()
                + (parts == 1 ? "" : "; " + parts + " separate parts");
        if (generation.reset() != ResetKind.DOUBLED) return List.of(heading);
        return List.of(
                heading,
                "The short reset doubled: a long one began "
                        + generation.doubledAfter().orElseThrow() + " after it.");
    }

    /** The same for the viewer. */
    Account account(List<String> warnings) {
        List<Account.Told> told = new ArrayList<>();
        for (Generation generation : result.generations()) {
            List<String> outcome = new ArrayList<>();
            int number = 0;
            for (Election part : generation.parts()) {
                if (generation.parts().size() > 1)
                    outcome.add(
                            "Part " + ++number + " (" + Words.count(part.bus().size(), "node") + "):");
                outcome.add(new ElectionReport(result, part).summary(List.of()).get(0));
                part.diagnosis().ifPresent(diagnosis -> outcome.add(diagnosis.advice()));
            }
            generation.notes().forEach(note -> outcome.add(note + "."));
            if (told.size() == result.generations().size() - 1) unsettled().ifPresent(outcome::add);
            told.add(new Account.Told(
                    generation.start(),
                    opening(told.size() + 1, generation).stream()
                            .map(line -> line.endsWith(".") ? line : line + ".")
                            .collect(Collectors.joining(" ")),
                    String.join(" ", outcome),
                    generation.parts().stream().map(Election::bus).toList()));
        }
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Terminal copy = new Terminal(InputStream.nullInputStream(), printed, printed, "", false);
        print(copy);
        copy.flush();
        return new Account(
                title(),
                warnings,
                printed.toString(StandardCharsets.UTF_8).lines().toList(),
                told);
    }

    /** Present if the manager is why the bus has not settled. */
    private Optional<String> unsettled() {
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
