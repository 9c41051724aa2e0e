package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import treeid.cli.bus.BusOptions;
import treeid.cli.grid.GridOptions;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.contention.grid.Grid;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Staging;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Coin;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.InputException;
import treeid.support.Lists;
import treeid.support.Words;

/** What the user asks of some buses. */
record BusRequest(GridOptions buses, Question question, SafeRegion.Request each) {
    static final Flag START =
            Flag.of("start", "any|together", "any nodes start the reset at any time, or all at power-up (any)");
    static final Flag CLOCKS =
            Flag.of("clocks", "free|locked", "free clocks give every latency that their phases allow (free)");
    static final Flag WAITS = Flag.of("waits", "nominal|spread", "spread gives every wait in the legal range (spread)");
    static final Flag METHOD = Flag.of(
            "method",
            "auto|whole|parts",
            "search the whole bus for exact figures, or prove any size by its parts (auto)");
    static final Flag SEED = Flag.of("seed", "N", "picks the tree of a random shape (1)");

    /** The bus options, less those that mean something else here, are told with the questions, or only steer the emulator. */
    static List<Flag> busFlags() {
        Set<String> own = Set.of("p-fast", "edition", "cable", "start", "clocks", "waits", "time-limit", "engine");
        Help.Group others = BusOptions.group(setting -> true, BusOptions.SET).only(name -> !own.contains(name));
        return Lists.concat(List.of(START, CLOCKS, WAITS, METHOD, SEED), others.flags());
    }

    static BusRequest read(Arguments arguments, Terminal terminal) {
        if (arguments.has(START) && arguments.has(BusOptions.flag(Setting.INITIATORS)))
            throw new InputException("--initiator names who starts, so leave " + START + " out");
        Question question = Question.read(arguments, BusAnalysis.USUAL_MAX_STATES);
        ProofMethod method = arguments
                .get(METHOD, text -> Words.choice(text, ProofMethod.values(), Words::word))
                .orElse(ProofMethod.AUTO);
        long seed = arguments.has(SEED) ? arguments.seed() : 1;
        Map<Setting<?>, List<Setting.Value<?>>> fair = Map.of(Setting.P_FAST, List.of(Setting.P_FAST.of(0.5)));
        GridOptions buses =
                GridOptions.read(arguments, seed, BusSettings.defaults(), fair, question.deadlines(), terminal);
        SafeRegion.Request each = new SafeRegion.Request(
                method, question.maxStates(), arguments.has(START), question.optimize(), question.maxDelay());
        return new BusRequest(buses, question, each);
    }

    Grid grid() {
        return buses.grid();
    }

    /** Whether more varies than the coin and the deadline. */
    boolean isRegion() {
        return grid().size()
                > question.pFasts().size() * question.rowDeadlines().size();
    }

    /** The command that shows a failure of a point in the emulator. */
    String runCommand(SweepPoint point, Staging staging) {
        BusSettings settings = point.settings();
        if (staging.pFast().isPresent())
            settings = settings.with(Setting.P_FAST, staging.pFast().getAsDouble());
        if (staging.initiators().isEmpty() && !point.bus().namesInitiators())
            settings = settings.with(Setting.START, BusSettings.Start.TOGETHER);
        List<String> words =
                new ArrayList<>(buses.runCommand(new SweepPoint(point.label(), point.topology(), settings)));
        staging.initiators().forEach(node -> words.addAll(List.of("--initiator", node)));
        staging.coins().forEach((node, coins) -> {
            String sides = coins.stream().map(Coin::word).collect(Collectors.joining(","));
            words.addAll(List.of("--coins", node + "=" + sides));
        });
        words.addAll(List.of("--seed", String.valueOf(staging.seed())));
        return Text.command(words);
    }
}
