package treeid.cli.analyze;

import static treeid.contention.analysis.LimitException.advising;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;
import treeid.cli.report.Plot;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Style;
import treeid.cli.shell.Table;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Detail;
import treeid.contention.analysis.Exploration;
import treeid.contention.analysis.Figures;
import treeid.contention.analysis.StoryLine;
import treeid.contention.analysis.Timing;
import treeid.contention.proof.Proof;
import treeid.phy.Time;
import treeid.support.Lists;
import treeid.support.Numbers;
import treeid.support.Words;

/** What the analysis of the literature's model found. Where a run can end badly there are no figures, since they would describe a broken protocol. */
record ModelAnswer(
        ModelRequest request,
        Exploration model,
        Optional<Bounds> bounds,
        List<Figures> rows,
        List<Figures.BestCoin> bestCoins,
        Optional<Timing> longestSafe,
        List<String> warnings)
        implements Answer {
    /** @throws LimitException at any limit */
    static ModelAnswer of(ModelRequest request, Terminal terminal) {
        Question question = request.question();
        Timing timing = request.timing();
        int maxStates = question.maxStates();
        String moreStates = maxStates < Question.MOST_STATES ? ", or raise " + Question.MAX_STATES : "";
        boolean abstractHelps =
                request.detail() == Detail.FULL && !timing.delayBridgesGap() && !timing.delayOutlastsWait();
        String smaller = abstractHelps ? ", or try --model abstract" : "";
        IntConsumer counter = Answer.counter(terminal);
        Exploration model = advising(
                "take a shorter delay or shorter waits" + moreStates + smaller,
                () -> Exploration.of(request.detail(), timing, maxStates, counter));
        Optional<Bounds> bounds = model.counterexample().isEmpty() ? Optional.of(model.bounds()) : Optional.empty();
        List<Figures> rows = advising("take a shorter --deadline" + smaller, () -> solve(bounds, question, terminal));
        List<Figures.BestCoin> bestCoins = new ArrayList<>();
        if (question.optimize() && bounds.isPresent()) {
            for (Optional<Time> deadline : question.rowDeadlines())
                bestCoins.add(
                        advising("take a shorter --deadline", () -> bounds.get().bestCoin(deadline)));
        }
        Optional<Exploration> longest = Optional.empty();
        if (question.maxDelay())
            longest = advising(
                    "--max-delay needs the full model at that delay, so take shorter waits" + moreStates,
                    () -> Exploration.atLongestSafeDelay(timing, question.pFasts(), maxStates, counter));
        Set<String> warnings = new LinkedHashSet<>(model.warning().stream().toList());
        longest.flatMap(Exploration::warning).ifPresent(warnings::add);
        terminal.clearStatus();
        return new ModelAnswer(
                request, model, bounds, rows, bestCoins, longest.map(Exploration::timing), List.copyOf(warnings));
    }

    private static List<Figures> solve(Optional<Bounds> bounds, Question question, Terminal terminal) {
        List<Figures> rows = new ArrayList<>();
        try (Progress progress = new Progress(terminal)) {
            for (double pFast : question.pFasts()) {
                for (Optional<Time> deadline : question.rowDeadlines())
                    rows.add(bounds.map(known -> known.figures(pFast, deadline))
                            .orElse(Figures.unsolved(pFast, deadline)));
                progress.show((double) rows.size()
                        / question.pFasts().size()
                        / question.rowDeadlines().size());
            }
        }
        return rows;
    }

    @Override
    public Optional<Boolean> safe() {
        return Proof.all(request.question().pFasts().stream().map(model::safeAt));
    }

    @Override
    public void print(Terminal terminal) {
        Timing timing = request.timing();
        OptionalInt states = model.states();
        terminal.line("The " + Words.word(request.detail()) + " model: fast wait " + timing.fast() + ", slow wait "
                + timing.slow() + ", delay up to " + timing.delay().exact()
                + (states.isPresent() ? "; " + Words.count(states.getAsInt(), "state") : "") + ".");
        conditions().forEach(terminal::line);
        request.notes().forEach(note -> terminal.line(Text.sentence(note)));
        printVerdict(terminal);
        terminal.line("");
        if (bounds.isPresent()) {
            Table<Figures> table = new Table<Figures>().number("p_fast", row -> Numbers.number(row.pFast()));
            if (request.question().deadlines().size() > 1)
                table.number("deadline", row -> row.deadline().orElseThrow().exact());
            BoundsText.columns(table, request.question(), row -> row)
                    .number("worst mean rounds", row -> BoundsText.figure(row.maxRounds(), 4))
                    .print(rows, terminal);
            BoundsText.remarks(rows, bestCoins, terminal);
        } else {
            new Table<StoryLine>()
                    .number("time", line -> line.time().exact())
                    .text("event", StoryLine::text)
                    .print(model.counterexample(), terminal);
        }
        if (request.question().maxDelay())
            terminal.paragraph(
                    Style.STRONG, longestSafe.map(ModelAnswer::longest).orElse("No delay is safe with these windows."));
    }

    private void printVerdict(Terminal terminal) {
        List<Double> endless = new ArrayList<>(request.question().pFasts());
        endless.removeIf(pFast -> model.safeAt(pFast).orElse(true));
        String where = "at p_fast " + Words.list(endless, Numbers::number);
        if (bounds.isEmpty())
            terminal.line(Style.BAD, "Unsafe: a legal timing breaks the handshake. The shortest such run:");
        else if (!endless.isEmpty())
            terminal.line(Style.BAD, "Unsafe: " + where + ", a root is not elected with probability 1.");
        else if (safe().isEmpty()) terminal.line(Style.CAUTION, "Undecided: nothing is proved.");
        else
            terminal.line(
                    Style.GOOD, "Safe: no run ends stuck or with two roots, and a root is elected with probability 1.");
    }

    @Override
    public List<String> conditions() {
        return List.of("It times only the contention of two ideal nodes, at a delay of up to "
                + request.timing().delay().exact() + ". For a whole election, give a bus, such as pair.");
    }

    private static String longest(Timing timing) {
        return "The longest safe delay is " + timing.delay().exact() + ". With up to " + Timing.SAMPLING_LATENCY
                + " for sampling, that allows "
                + timing.cable().map(length -> length + " of cable.").orElse("no cable at all.");
    }

    @Override
    public Fields json() {
        Timing timing = request.timing();
        List<Figures> optima =
                bestCoins.stream().flatMap(coin -> coin.best().stream()).toList();
        Optional<Figures> best = optima.stream().findFirst().filter(only -> bestCoins.size() == 1);
        return Fields.document()
                .put("model", request.detail())
                .put("fast_min_ns", timing.fast().min())
                .put("fast_max_ns", timing.fast().max())
                .put("slow_min_ns", timing.slow().min())
                .put("slow_max_ns", timing.slow().max())
                .put("delay_ns", timing.delay())
                .put("deadline_ns", request.question().onlyDeadline())
                .put("safe", safe())
                .put("states", model.states())
                .put("points", csv())
                .put("best_p_fast", best.map(Figures::pFast))
                .put("optimum", best.map(this::fields))
                .putEach("optima", optima, this::fields)
                .put("max_safe_delay_ns", longestSafe.map(Timing::delay))
                .put("max_safe_cable_m", longestSafe.flatMap(Timing::cable))
                .put("counterexample", bounds.isPresent() ? null : Answer.json(model.counterexample()))
                .put("notes", request.notes())
                .put("undecided", undecided())
                .put("warnings", warnings);
    }

    @Override
    public List<Fields> csv() {
        return rows.stream().map(this::fields).toList();
    }

    private Fields fields(Figures row) {
        return new Fields()
                .put("p_fast", row.pFast())
                .put("max_expected_time_ns", row.timeNs().max())
                .put("min_expected_time_ns", row.timeNs().min())
                .put("max_expected_rounds", row.maxRounds())
                .put("min_prob_elected_by_deadline", row.chanceInTime())
                .put("max_p_late", row.chanceLate())
                .put("safe", model.safeAt(row.pFast()))
                .put("bounds", BoundsText.kind(row))
                .put("deadline_ns", row.deadline());
    }

    @Override
    public Optional<Plot> plot() {
        String title =
                "Root contention with a delay of up to " + request.timing().delay();
        return bounds.map(known -> AnalysisPlot.of(title, known, rows, bestCoins, Lists.concat(undecided(), warnings)));
    }

    @Override
    public Optional<Bounds> exportable() {
        return model.states().isPresent() ? Optional.of(model.bounds()) : Optional.empty();
    }

    @Override
    public List<String> undecided() {
        return model.blindness().stream().toList();
    }
}
