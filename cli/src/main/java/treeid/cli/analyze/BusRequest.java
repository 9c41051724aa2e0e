package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import treeid.cli.bus.BusArgument;
import treeid.cli.bus.BusOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.analysis.Bounds;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Staging;
import treeid.contention.proof.Start;
import treeid.phy.Coin;
import treeid.phy.InputException;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.internal.Numbers;
import treeid.phy.internal.Words;
import treeid.tree.internal.source.BusSource;

/** What the user asks of a bus. */
record BusRequest(
        BusSource source,
        Bus bus,
        Optional<Start> start,
        List<Double> pFasts,
        Optional<Time> deadline,
        boolean optimize,
        boolean maxDelay,
        int maxStates,
        List<String> runWords) {
    static final Flag START =
            Flag.of("start", "any|together", "any nodes start the reset at any time, or all at power-up (any)");
    static final Flag CLOCKS =
            Flag.of("clocks", "free|locked", "free clocks give every latency that their phases allow (free)");
    static final Flag WAITS = Flag.of("waits", "nominal|spread", "spread gives every wait in the legal range (spread)");
    static final Flag SEED = Flag.of("seed", "N", "picks the tree of a random shape (1)");

    /** The bus options, less those that mean something else here or are told with the questions. */
    static List<Flag> busFlags() {
        Set<String> own = Set.of("p-fast", "edition", "cable", "clocks", "waits");
        return Stream.concat(
                        Stream.of(START, CLOCKS, WAITS, SEED),
                        BusOptions.group(List.of()).flags().stream().filter(flag -> !own.contains(flag.name())))
                .toList();
    }

    static BusRequest read(Arguments arguments, Terminal terminal) {
        BusSettings given = BusOptions.read(arguments, List.of(BusOptions.P_FAST));
        long seed = arguments.has(SEED) ? arguments.seed() : 1;
        BusSource source = BusArgument.read(arguments.operand("BUS"), seed, arguments, terminal);
        if (source.topology().isAnyTree())
            throw new InputException(
                    "any-tree draws a new tree for every trial, so it cannot be analysed; take one tree, such as random:6");
        boolean spreads = !arguments.has(WAITS);
        Bus bus = BusOptions.bus(
                source,
                spreads ? given.toBuilder().waits(BusSettings.Waits.SPREAD).build() : given,
                arguments,
                seed,
                0);
        Optional<Start> start = arguments.get(START, text -> Words.choice(text, Start.values(), Words::word));
        if (start.isPresent() && !given.initiators().isEmpty())
            throw new InputException("--initiator names who starts, so leave " + START + " out");

        Set<String> ofRun = BusOptions.group(List.of(BusOptions.P_FAST)).flags().stream()
                .map(Flag::name)
                .collect(Collectors.toSet());
        List<String> runWords = new ArrayList<>(List.of(
                "run",
                source.label().contains("@") && source.files().isEmpty() ? source.label() : arguments.operand("BUS")));
        runWords.addAll(arguments.typed(ofRun::contains));
        if (spreads) runWords.addAll(List.of(WAITS.toString(), "spread"));
        return new BusRequest(
                source,
                bus,
                start,
                arguments
                        .get(AnalysisRequest.P_FAST, AnalysisRequest::chances)
                        .orElse(List.of(bus.settings().pFast())),
                arguments.get(AnalysisRequest.DEADLINE, text -> Bounds.checkDeadline(Time.parse(text))),
                arguments.has(AnalysisRequest.OPTIMIZE),
                arguments.has(AnalysisRequest.MAX_DELAY),
                (int) arguments.count(
                        AnalysisRequest.MAX_STATES, 1, AnalysisRequest.MOST_STATES, BusAnalysis.USUAL_MAX_STATES),
                runWords);
    }

    /** The command that shows a failure in the emulator. */
    String runCommand(Staging staging) {
        List<String> words = new ArrayList<>(runWords);
        staging.initiators().forEach(node -> words.addAll(List.of("--initiator", node)));
        staging.coins()
                .forEach((node, coins) -> words.addAll(List.of(
                        "--coins", node + "=" + coins.stream().map(Coin::word).collect(Collectors.joining(",")))));
        staging.pFast().ifPresent(chance -> words.addAll(List.of("--p-fast", Numbers.number(chance))));
        words.addAll(List.of("--seed", String.valueOf(staging.seed())));
        return Text.command(words);
    }
}
