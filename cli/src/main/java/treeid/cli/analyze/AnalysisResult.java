package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Exploration;
import treeid.contention.analysis.Timing;
import treeid.phy.Time;
import treeid.phy.internal.Words;

/** What the analysis found. An unsafe setting gets no figures, since they would describe a broken protocol. */
record AnalysisResult(
        AnalysisRequest request,
        Exploration model,
        List<Row> rows,
        Optional<Optimum> optimum,
        Optional<Timing> longestSafe,
        List<String> warnings) {
    record Optimum(Row best, Row fair) {}

    static AnalysisResult of(AnalysisRequest request, Terminal terminal) {
        IntConsumer counter = states -> terminal.status("exploring: " + Words.count(states, "state"));
        Exploration model = Undecided.advising(
                "take a shorter delay or shorter waits" + Undecided.moreStates(request)
                        + Undecided.smallerModel(request),
                () -> Exploration.of(request.detail(), request.timing(), request.maxStates(), counter));
        List<String> warnings = new ArrayList<>();
        List<Row> rows = request.pFasts().stream().map(Row::unsolved).toList();
        Optional<Optimum> optimum = Optional.empty();
        if (model.counterexample().isEmpty()) {
            Bounds bounds = model.bounds();
            rows = Undecided.advising(
                    "take a shorter --deadline" + Undecided.smallerModel(request),
                    () -> solve(request, bounds, terminal));
            if (request.optimize())
                optimum = Undecided.advising("take a shorter --deadline", () -> optimize(request, bounds));
            model.warning().ifPresent(warnings::add);
        }
        Optional<Exploration> longest = request.maxDelay()
                ? Undecided.advising(
                        "--max-delay needs the full model at that delay, so take shorter waits"
                                + Undecided.moreStates(request),
                        () -> Exploration.atLongestSafeDelay(request.timing(), request.maxStates(), counter))
                : Optional.empty();
        longest.flatMap(Exploration::warning)
                .filter(text -> !warnings.contains(text))
                .ifPresent(warnings::add);
        terminal.clearStatus();
        return new AnalysisResult(request, model, rows, optimum, longest.map(Exploration::timing), warnings);
    }

    private static List<Row> solve(AnalysisRequest request, Bounds bounds, Terminal terminal) {
        List<Row> rows = new ArrayList<>();
        try (Progress progress = new Progress(terminal)) {
            for (double pFast : request.pFasts()) {
                rows.add(Row.solve(bounds, pFast, request.deadline()));
                progress.show((double) rows.size() / request.pFasts().size());
            }
        }
        return rows;
    }

    private static Optional<Optimum> optimize(AnalysisRequest request, Bounds bounds) {
        Optional<Time> deadline = request.deadline();
        OptionalDouble best = deadline.isPresent() ? bounds.bestPFast(deadline.get()) : bounds.bestPFast();
        if (best.isEmpty()) return Optional.empty();
        return Optional.of(
                new Optimum(Row.solve(bounds, best.getAsDouble(), deadline), Row.solve(bounds, 0.5, deadline)));
    }
}
