package treeid.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Style;
import treeid.cli.viewer.RunSummary;
import treeid.cli.viewer.RunSummary.GenerationSummary;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Conditions;
import treeid.phy.bus.Link;
import treeid.support.Words;
import treeid.tree.BringUp;
import treeid.tree.BringUpResult;
import treeid.tree.Election;
import treeid.tree.Generation;
import treeid.tree.Outcome;
import treeid.tree.ResetKind;
import treeid.tree.diagnosis.ElectionFigures;

/** What {@code run} says of a trial. */
record RunReport(String label, BringUp run, BringUpResult result) {
    String title() {
        return label + ": " + Words.count(result.bus().size(), "node")
                + ", " + Conditions.editions(result.bus()) + ", seed " + run.seed()
                + (run.trial() == 0 ? "" : ", trial " + run.trial());
    }

    /** What this trial drew and what was fixed, and who started it if that was drawn. */
    private String conditions() {
        Bus bus = result.bus();
        Bus given = bus.with(bus.settings());
        return Conditions.of(bus.topology(), bus.settings())
                + (given.drawnInitiators() == 0 ? "" : " The reset began in " + Words.list(bus.initiators()) + ".");
    }

    /** Gives each line that the terminal shows, and the viewer repeats. */
    void tell(BiConsumer<Style, String> out) {
        out.accept(Style.PLAIN, title());
        out.accept(Style.PLAIN, conditions());
        int number = 0;
        for (Generation generation : result.generations()) {
            paragraph(out, Style.STRONG, opening(++number, generation));
            for (Election part : generation.parts()) {
                ElectionReport report = new ElectionReport(result, part);
                paragraph(out, Style.PLAIN, report.drawing());
                paragraph(out, part.outcome() == Outcome.ELECTED ? Style.GOOD : Style.BAD, report.summary());
            }
            generation.notes().forEach(note -> out.accept(Style.PLAIN, note + "."));
        }
        paragraph(out, Style.BAD, unsettled().stream().toList());
    }

    /** An empty line and then the lines, the first with emphasis; nothing if there are none. */
    private static void paragraph(BiConsumer<Style, String> out, Style first, List<String> lines) {
        if (!lines.isEmpty()) out.accept(Style.PLAIN, "");
        for (int i = 0; i < lines.size(); i++) out.accept(i == 0 ? first : Style.PLAIN, lines.get(i));
    }

    /** A heading and what follows it, or nothing for a run with one generation of one part. */
    private List<String> opening(int number, Generation generation) {
        int parts = generation.parts().size();
        if (result.generations().size() == 1 && parts == 1) return List.of();
        String heading = "Generation " + number + ", from " + generation.start() + ": " + generation.cause()
                + (parts == 1 ? "" : "; " + parts + " separate parts");

        if (generation.reset() == ResetKind.DOUBLED) {
            Time gap = generation.doubledAfter().orElseThrow();
            return List.of(heading, "The short reset doubled: a long one began " + gap + " after it.");
        }
        List<String> inParts = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            if (generation.partResets().get(part) == ResetKind.SHORT) inParts.add("part " + (part + 1));
        }
        String where = parts == 1 ? "" : " in " + Words.list(inParts);
        return inParts.isEmpty() ? List.of(heading) : List.of(heading, "The reset was short" + where + ".");
    }

    /** What the viewer says of the run. */
    RunSummary summary(List<String> warnings) {
        List<GenerationSummary> told = new ArrayList<>();
        for (Generation generation : result.generations()) {
            List<String> outcome = new ArrayList<>();
            int number = 0;
            for (Election part : generation.parts()) {
                if (generation.parts().size() > 1)
                    outcome.add(
                            "Part " + ++number + " (" + Words.count(part.bus().size(), "node") + "):");
                outcome.add(new ElectionReport(result, part).headline());
                part.diagnosis().ifPresent(diagnosis -> outcome.add(diagnosis.advice()));
                boolean elected = part.outcome() == Outcome.ELECTED;
                if (elected && run.reachesSelfId() && part.identities().isEmpty())
                    outcome.add("That election is past: self-ID did not finish after it.");
            }
            generation.notes().forEach(note -> outcome.add(note + "."));
            if (told.size() == result.generations().size() - 1) unsettled().ifPresent(outcome::add);
            StringJoiner opening = new StringJoiner(" ");
            for (String line : opening(told.size() + 1, generation))
                opening.add(line.endsWith(".") ? line : line + ".");
            List<Bus> parts = generation.parts().stream().map(Election::bus).toList();
            told.add(new GenerationSummary(generation.start(), opening.toString(), String.join(" ", outcome), parts));
        }
        List<String> lines = new ArrayList<>();
        tell((style, line) -> lines.add(line));
        boolean stuck = result.election().figures().failure() == ElectionFigures.Failure.STUCK;
        return new RunSummary(title(), warnings, lines, told, stuck);
    }

    /** Present if the manager is why the bus has not settled. */
    private Optional<String> unsettled() {
        if (result.settling() == BringUpResult.Settling.NEVER)
            return Optional.of(
                    "The bus never settles: its manager keeps resetting it, and each reset brings back what it meant to mend.");
        if (result.settled() || result.election().outcome() != Outcome.ELECTED) return Optional.empty();
        return Optional.of("The bus has not settled: the run ended before its manager was done.");
    }

    Fields json(List<String> warnings) {
        Fields trial =
                Fields.document().put("bus", label).put("seed", run.seed()).put("trial", run.trial());
        return whole(result.last(), trial)
                .put("initiators", result.bus().initiators())
                .putEach("cables", result.bus().cables(), this::cable)
                .putEach("generations", result.generations(), this::generation)
                .put("settled", result.settled())
                .put("warnings", warnings);
    }

    private Fields cable(Link cable) {
        return new Fields()
                .put("from", result.bus().name(cable.node()))
                .put("to", result.bus().name(cable.peer()))
                .put("length_m", Length.of(cable.delay()));
    }

    private Fields generation(Generation generation) {
        Fields start = new Fields()
                .put("start_ns", generation.start())
                .put("event", generation.cause())
                .put("reset", generation.reset())
                .put("doubled_after_ns", generation.doubledAfter())
                .put("notes", generation.notes());
        List<Fields> parts = new ArrayList<>();
        for (Election part : generation.parts()) {
            ResetKind reset = generation.partResets().get(parts.size());
            parts.add(new ElectionReport(result, part).json().put("part_reset", reset));
        }
        return whole(generation, start).put("parts", parts);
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
