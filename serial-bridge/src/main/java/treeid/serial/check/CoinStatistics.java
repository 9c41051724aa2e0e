package treeid.serial.check;

import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.serial.Trait;
import treeid.serial.monitor.Rule;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.BringUp;

/** Judges a rig's coin by many throws, which are read from the lengths of its waits. */
final class CoinStatistics {

    static final List<Rule> RULES = List.of(Rule.COIN_VARIETY, Rule.COIN_BIAS, Rule.COIN_INDEPENDENCE, Rule.TWINS);

    /** The most that each of bias and independence fails a perfect coin. */
    static final double FALSE_ALARM = 1e-4;

    private static final int FAIR_THROWS = 800;
    private static final int BIASED_THROWS = 200;
    private static final int CERTAIN_THROWS = 16;
    private static final int LAGS = 8;
    private static final int LONGEST_PERIOD = FAIR_THROWS / 3;
    private static final int POWER_UPS = 12;
    private static final int THROWS_OF_A_POWER_UP = 32;

    /** One pair of equal power-ups can be chance, for a generator of 16 bits. */
    private static final int MOST_REPEATS = 1;

    private static final double STUCK = 0.8;
    private static final int LEAST_CONTEXTS = 48;
    private static final int ROUNDS_IN_A_CONTEXT = 6;

    /** What a rule came to, and the episode that shows it. */
    sealed interface Outcome {
        record Held(String measured, Episode episode) implements Outcome {}

        /** {@code excess} is how far a share lies from its chance. */
        record Broken(String expected, String seen, Episode episode, double excess) implements Outcome {
            Broken(String expected, String seen, Episode episode) {
                this(expected, seen, episode, 1);
            }
        }

        /** Another rule ended the throwing. */
        record Blocked(Episode episode) implements Outcome {}
    }

    private final Campaign campaign;
    private final Tester tester;
    private final boolean forceRoot;
    private @Nullable Episode fair;
    private @Nullable List<Episode> powerUps;
    private @Nullable List<Episode> contexts;

    CoinStatistics(Campaign campaign, Tester tester, boolean forceRoot) {
        this.forceRoot = forceRoot;
        this.campaign = campaign;
        this.tester = tester;
    }

    /** For one of {@link #RULES}. */
    Outcome judge(Rule rule) {
        return switch (rule) {
            case COIN_BIAS -> bias();
            case COIN_INDEPENDENCE -> independence();
            case COIN_VARIETY -> variety();
            default -> twins();
        };
    }

    private Episode toss(double pFast, int count) {
        Script script = campaign.script().exactly(1).pFast(pFast).powerUp(true);
        return campaign.play(rounds(script.await(T1_CHILD_HANDSHAKE), count).steps());
    }

    /** Each begins at a moment that is drawn, as between two real clocks. */
    private static Script rounds(Script script, int count) {
        for (int round = 0; round < count; round++) script.delay().rounds(1);
        return script;
    }

    private Episode fair() {
        if (fair == null) fair = toss(0.5, FAIR_THROWS);
        return fair;
    }

    /** Alike but for the seed and the timing. */
    private List<Episode> powerUps() {
        if (powerUps == null) powerUps = whileWhole(POWER_UPS, number -> toss(0.5, THROWS_OF_A_POWER_UP));
        return powerUps;
    }

    /** Each port contends equally often, as a leaf and with children, in two elections. The rig wins half of the first ones. */
    private List<Episode> contexts() {
        int ports = tester.portCount();
        if (contexts == null)
            contexts = whileWhole((LEAST_CONTEXTS + ports - 1) / ports * ports, number -> {
                Script script = campaign.script();
                int parent = 1 << (number % ports);
                int connected = parent;
                for (int children = (number / ports + number % ports) % 3; children > 0; children--)
                    connected |= script.anyOf(((1 << Math.min(ports, 4)) - 1) & ~connected);
                script.exactly(connected)
                        .forceRoot(forceRoot && number % 5 == 4)
                        .parent(parent);
                rounds(script.powerUp(true).reach(T2_PARENT_HANDSHAKE), ROUNDS_IN_A_CONTEXT);
                if (script.between(0, 1) == 0) script.win().finish();
                rounds(script.reset(parent).parent(parent).reach(T2_PARENT_HANDSHAKE), ROUNDS_IN_A_CONTEXT);
                return campaign.play(script.steps());
            });
        return contexts;
    }

    private static List<Episode> whileWhole(int count, IntFunction<Episode> play) {
        List<Episode> played = new ArrayList<>();
        do played.add(play.apply(played.size()));
        while (played.size() < count && blocked(played).isEmpty());
        return played;
    }

    private static Optional<Outcome> blocked(List<Episode> episodes) {
        return episodes.stream().filter(episode -> !episode.whole()).findFirst().map(Outcome.Blocked::new);
    }

    /** Half of the false alarms go to the chances, and half to the contexts. */
    private Outcome bias() {
        StringJoiner measured = new StringJoiner(", ");
        for (double chance : tester.rig().has(Trait.FAIR_COIN) ? List.of(0.5) : List.of(0.5, 0.2, 0.0, 1.0)) {
            Episode episode = chance == 0.5 ? fair() : toss(chance, chance == 0.2 ? BIASED_THROWS : CERTAIN_THROWS);
            if (!episode.whole()) return new Outcome.Blocked(episode);
            List<Coin> coins = episode.coins();
            String at = "at p_fast " + Numbers.number(chance);
            // A certain coin raises no false alarm.
            Optional<Outcome.Broken> broken = judgeShare(coins, chance, FALSE_ALARM / 4, at, episode);
            if (broken.isPresent()) return broken.get();
            if (chance > 0 && chance < 1)
                measured.add(Collections.frequency(coins, Coin.FAST) + " of " + coins.size() + " fast " + at);
        }
        // Throws that depend on each other make a small group look biased.
        boolean dependent = judge(
                        Collections.frequency(agreements(fair().coins(), 1), true),
                        FAIR_THROWS - 1,
                        0.5,
                        FALSE_ALARM / LAGS / 2,
                        "",
                        fair())
                .isPresent();
        Map<String, List<Coin>> groups = new TreeMap<>();
        contexts().stream()
                .flatMap(episode -> Throw.allOf(episode).stream())
                .forEach(one -> one.contexts()
                        .forEach(context -> groups.computeIfAbsent(context, key -> new ArrayList<>())
                                .add(one.coin())));

        return blocked(contexts())
                .or(() -> worst(groups.entrySet().stream()
                        .filter(group -> !dependent)
                        .flatMap(group -> judgeShare(
                                group.getValue(),
                                0.5,
                                FALSE_ALARM / 2 / groups.size(),
                                group.getKey(),
                                contexts().get(0))
                                .stream())))
                .orElse(new Outcome.Held(
                        measured + (dependent ? "" : "; fair in " + Words.count(groups.size(), "context")), fair()));
    }

    /** The group that is furthest off is nearest to the cause. */
    private static Optional<Outcome> worst(Stream<Outcome.Broken> groups) {
        return groups.max(Comparator.comparingDouble(Outcome.Broken::excess)).map(broken -> broken);
    }

    private static double oneSidedness(List<Coin> coins) {
        return Math.abs(2.0 * Collections.frequency(coins, Coin.FAST) / coins.size() - 1);
    }

    private static Optional<Outcome.Broken> judgeShare(
            List<Coin> coins, double chance, double falseAlarm, String where, Episode episode) {
        return judge(
                Collections.frequency(coins, Coin.FAST),
                coins.size(),
                chance,
                falseAlarm,
                "short waits in " + coins.size() + " " + where,
                episode);
    }

    /** Of independent fair throws, each agrees with an earlier one as a fair coin would, across a reset too. */
    private Outcome independence() {
        if (!fair().whole()) return new Outcome.Blocked(fair());
        Map<String, List<Boolean>> agreements = new LinkedHashMap<>();
        for (int lag = 1; lag <= LAGS; lag++)
            agreements.put("the throw " + lag + " before", agreements(fair().coins(), lag));
        for (Episode episode : contexts()) {
            List<Throw> all = Throw.allOf(episode);
            for (int at = 1; at < all.size(); at++) {
                Throw one = all.get(at);
                if (one.election() == 1) continue;
                boolean afterReset = one.round() == 1;
                if (afterReset)
                    agreements
                            .computeIfAbsent("the last one before a reset", key -> new ArrayList<>())
                            .add(one.coin() == all.get(at - 1).coin());
                all.stream()
                        .filter(earlier -> earlier.election() == 1 && earlier.round() == one.round())
                        .forEach(earlier -> agreements
                                .computeIfAbsent("that of the same round before a reset", key -> new ArrayList<>())
                                .add(one.coin() == earlier.coin()));
            }
        }
        return blocked(contexts())
                .or(() -> worst(agreements.entrySet().stream()
                        .flatMap(group -> judge(
                                Collections.frequency(group.getValue(), true),
                                group.getValue().size(),
                                0.5,
                                FALSE_ALARM / agreements.size(),
                                "throws in " + group.getValue().size() + " that equal " + group.getKey(),
                                fair())
                                .stream())))
                .orElse(new Outcome.Held(
                        FAIR_THROWS + " throws, lags 1 to " + LAGS + "; "
                                + contexts().size() + " resets",
                        fair()));
    }

    private static List<Boolean> agreements(List<Coin> coins, int lag) {
        return IntStream.range(lag, coins.size())
                .mapToObj(at -> coins.get(at) == coins.get(at - lag))
                .toList();
    }

    /** A coin that hardly changes breaks every rule. The one to blame is bias, or independence if power-ups fall either way. */
    Optional<Rule> stuck() {
        if (fair == null || !fair.whole() || oneSidedness(fair.coins()) < STUCK) return Optional.empty();
        return Optional.of(
                powerUps != null
                                && oneSidedness(powerUps.stream()
                                                .flatMap(episode -> episode.coins().stream())
                                                .toList())
                                        < STUCK
                        ? Rule.COIN_INDEPENDENCE
                        : Rule.COIN_BIAS);
    }

    private Outcome variety() {
        if (!fair().whole()) return new Outcome.Blocked(fair());
        List<List<Coin>> sequences = powerUps().stream().map(Episode::coins).toList();
        long different = sequences.stream().distinct().count();
        // A generator may take a while to fall into its cycle.
        List<Coin> settled = fair().coins().stream().skip(LONGEST_PERIOD).toList();
        OptionalInt period = IntStream.rangeClosed(1, LONGEST_PERIOD)
                .filter(lag -> !agreements(settled, lag).contains(false))
                .findFirst();
        return blocked(powerUps())
                .orElseGet(() -> different < POWER_UPS - MOST_REPEATS
                        ? new Outcome.Broken(
                                "other throws after each of " + POWER_UPS
                                        + " power-ups, whose seeds and timing differed",
                                (different == 1
                                        ? "the same " + THROWS_OF_A_POWER_UP + " each time"
                                        : "only " + different + " sequences"),
                                powerUps().get(0))
                        : period.isPresent()
                                ? new Outcome.Broken(
                                        "throws that do not repeat", "a period of " + period.getAsInt(), fair())
                                : new Outcome.Held(
                                        different + " sequences in " + POWER_UPS + " power-ups; no period up to "
                                                + LONGEST_PERIOD,
                                        fair()));
    }

    /** One board cannot play against itself. So two emulated nodes, switched on together, each throw what it threw after one power-up. */
    private Outcome twins() {
        List<Episode> lives = powerUps();
        Bus pair = Bus.of(
                Shapes.parse("pair", 1),
                BusSettings.ideal()
                        .with(Setting.EDITION, tester.edition())
                        .with(Setting.CLOCKS, BusSettings.Clocks.LOCKED));
        return blocked(lives).orElseGet(() -> {
            List<Integer> rounds = IntStream.range(0, POWER_UPS / 2)
                    .mapToObj(number -> BringUp.of(pair)
                            .withoutSelfId()
                            .stageCoins("n0", lives.get(2 * number).coins())
                            .stageCoins("n1", lives.get(2 * number + 1).coins())
                            .run()
                            .election()
                            .figures()
                            .rounds())
                    .toList();
            long tied = rounds.stream()
                    .filter(count -> count > THROWS_OF_A_POWER_UP)
                    .count();
            return tied > MOST_REPEATS
                    ? new Outcome.Broken(
                            "two copies to elect a root",
                            tied + " of " + rounds.size() + " pairs tie in all of " + THROWS_OF_A_POWER_UP + " rounds",
                            lives.get(0))
                    : new Outcome.Held(
                            (rounds.size() - tied) + " pairs of its power-ups elect, in the emulator", lives.get(0));
        });
    }

    /** An exact, two-sided binomial test. */
    private static Optional<Outcome.Broken> judge(
            long seen, int count, double chance, double falseAlarm, String what, Episode episode) {
        BinomialDistribution expected = BinomialDistribution.of(count, chance);
        int least = expected.inverseCumulativeProbability(falseAlarm / 2);
        int most = expected.inverseSurvivalProbability(falseAlarm / 2);
        if (seen >= least && seen <= most) return Optional.empty();
        return Optional.of(new Outcome.Broken(
                (least == most ? "" : least + " to ") + most + " " + what,
                String.valueOf(seen),
                episode,
                Math.abs((double) seen / count - chance)));
    }
}
