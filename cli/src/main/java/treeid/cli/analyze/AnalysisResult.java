package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Detail;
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
        Exploration model = Exploration.of(request.detail(), request.timing(), request.maxStates(), counter);
        List<String> warnings = new ArrayList<>();
        List<Row> rows = request.pFasts().stream().map(Row::unsolved).toList();
        Optional<Optimum> optimum = Optional.empty();
        if (model.isSafe()) {
            Bounds bounds = model.bounds();
            rows = solve(request, bounds, terminal);
            if (request.optimize()) optimum = optimize(request, bounds);
            if (request.detail() == Detail.FULL) slowdown(model).ifPresent(warnings::add);
            else if (request.timing().delayBridgesGap() || request.timing().delayOutlastsWait()) {
                warnings.add("the abstract model cannot be trusted here: twice the delay reaches "
                        + (request.timing().delayOutlastsWait() ? "the shortest wait" : "the gap between the windows")
                        + ", and only --model full shows what then goes wrong");
            }
        }
        Optional<Exploration> longest = request.maxDelay()
                ? Exploration.atLongestSafeDelay(request.timing(), request.maxStates(), counter)
                : Optional.empty();
        longest.flatMap(AnalysisResult::slowdown)
                .filter(text -> !warnings.contains(text))
                .ifPresent(warnings::add);
        terminal.clearStatus();
        return new AnalysisResult(request, model, rows, optimum, longest.map(Exploration::timing), warnings);
    }

    /** Empty where the abstract model, which has no failures, may be hiding one. */
    Optional<Boolean> safe() {
        boolean blind = request.detail() == Detail.ABSTRACT && request.timing().delayOutlastsWait();
        return blind ? Optional.empty() : Optional.of(model.isSafe());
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

    private static Optional<String> slowdown(Exploration model) {
        if (!model.timing().delayBridgesGap()) return Optional.empty();
        Bounds bounds = model.bounds();
        double timeNs = bounds.maxExpectedTimeNs(0.5);
        String worst = Double.isFinite(timeNs)
                ? Text.digits(timeNs, 6) + " ns and " + Text.digits(bounds.maxExpectedRounds(0.5), 4) + " rounds"
                : "infinite";
        return Optional.of(
                "at " + model.timing().delay() + ", twice the delay reaches the gap between the windows, so even"
                        + " unlike coins can fail to elect: the worst case for a fair coin is " + worst);
    }
}
