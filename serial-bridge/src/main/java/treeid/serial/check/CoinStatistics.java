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
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.serial.Trait;
import treeid.serial.check.CoinOutcome.Blocked;
import treeid.serial.check.CoinOutcome.Broken;
import treeid.serial.check.CoinOutcome.Held;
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
    CoinOutcome judge(Rule rule) {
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
        while (played.size() < count && last(played).whole());
        return played;
    }

    private static Episode last(List<Episode> episodes) {
        return episodes.get(episodes.size() - 1);
    }

    /** Half of the false alarms go to the chances, and half to the contexts. */
    private CoinOutcome bias() {
        StringJoiner measured = new StringJoiner(", ");
        for (double chance : tester.rig().has(Trait.FAIR_COIN) ? List.of(0.5) : List.of(0.5, 0.2, 0.0, 1.0)) {
            Episode episode = chance == 0.5 ? fair() : toss(chance, chance == 0.2 ? BIASED_THROWS : CERTAIN_THROWS);
            if (!episode.whole()) return new Blocked(episode);
            List<Coin> coins = episode.coins();
            Share fast = new Share(Collections.frequency(coins, Coin.FAST), coins.size());
            String at = "at p_fast " + Numbers.number(chance);
            // A certain coin raises no false alarm.
            Optional<Broken> broken = fast.judge(chance, FALSE_ALARM / 4, "short waits", at, episode);
            if (broken.isPresent()) return broken.get();
            if (chance > 0 && chance < 1) measured.add(fast.seen() + " of " + fast.count() + " fast " + at);
        }
        if (!last(contexts()).whole()) return new Blocked(last(contexts()));
        // Throws that depend on each other make a small group look biased.
        Share repeats = new Share(agreeing(fair().coins(), 1).seen(), FAIR_THROWS - 1);
        if (repeats.judge(0.5, FALSE_ALARM / LAGS / 2, "", "", fair()).isPresent())
            return new Held(measured.toString(), fair());
        Map<String, Share> groups = new TreeMap<>();
        for (Episode episode : contexts()) {
            for (Throw one : Throw.allOf(episode))
                one.contexts().forEach(context -> count(groups, context, one.coin() == Coin.FAST));
        }
        return worst(groups, FALSE_ALARM / 2, "short waits", contexts().get(0))
                .orElse(new Held(measured + "; fair in " + Words.count(groups.size(), "context"), fair()));
    }

    private static void count(Map<String, Share> groups, String group, boolean hit) {
        groups.put(group, groups.getOrDefault(group, new Share(0, 0)).plus(hit));
    }

    /** Each share should be a half. The group that is furthest off is nearest to the cause. */
    private static Optional<CoinOutcome> worst(
            Map<String, Share> groups, double falseAlarm, String what, Episode episode) {
        List<Broken> broken = new ArrayList<>();
        groups.forEach((where, share) -> share.judge(0.5, falseAlarm / groups.size(), what, where, episode)
                .ifPresent(broken::add));
        return broken.stream().max(Comparator.comparingDouble(Broken::excess)).map(CoinOutcome.class::cast);
    }

    private static double oneSidedness(List<Episode> episodes) {
        List<Coin> coins =
                episodes.stream().flatMap(episode -> episode.coins().stream()).toList();
        return Math.abs(2.0 * Collections.frequency(coins, Coin.FAST) / coins.size() - 1);
    }

    /** Of independent fair throws, each agrees with an earlier one as a fair coin would, across a reset too. */
    private CoinOutcome independence() {
        if (!fair().whole()) return new Blocked(fair());
        if (!last(contexts()).whole()) return new Blocked(last(contexts()));
        Map<String, Share> groups = new LinkedHashMap<>();
        for (int lag = 1; lag <= LAGS; lag++)
            groups.put("that equal the throw " + lag + " before", agreeing(fair().coins(), lag));
        for (Episode episode : contexts()) {
            List<Throw> all = Throw.allOf(episode);
            for (int at = 1; at < all.size(); at++) {
                Throw one = all.get(at);
                if (one.election() == 1) continue;
                Coin before = all.get(at - 1).coin();
                if (one.round() == 1) count(groups, "that equal the last one before a reset", one.coin() == before);
                for (Throw earlier : all) {
                    if (earlier.election() == 1 && earlier.round() == one.round())
                        count(groups, "that equal that of the same round before a reset", one.coin() == earlier.coin());
                }
            }
        }
        String measured =
                FAIR_THROWS + " throws, lags 1 to " + LAGS + "; " + contexts().size() + " resets";
        return worst(groups, FALSE_ALARM, "throws", fair()).orElse(new Held(measured, fair()));
    }

    /** The throws that equal the one so many before. */
    private static Share agreeing(List<Coin> coins, int lag) {
        Share same = new Share(0, 0);
        for (int at = lag; at < coins.size(); at++) same = same.plus(coins.get(at) == coins.get(at - lag));
        return same;
    }

    /** A coin that hardly changes breaks every rule. The one to blame is bias, or independence if power-ups fall either way. */
    Optional<Rule> stuck() {
        if (fair == null || !fair.whole() || oneSidedness(List.of(fair)) < STUCK) return Optional.empty();
        return Optional.of(
                powerUps != null && oneSidedness(powerUps) < STUCK ? Rule.COIN_INDEPENDENCE : Rule.COIN_BIAS);
    }

    private CoinOutcome variety() {
        if (!fair().whole()) return new Blocked(fair());
        List<Episode> lives = powerUps();
        if (!last(lives).whole()) return new Blocked(last(lives));
        long different = lives.stream().map(Episode::coins).distinct().count();
        if (different < POWER_UPS - MOST_REPEATS) {
            String expected = "other throws after each of " + POWER_UPS + " power-ups, whose seeds and timing differed";
            String seen = different == 1
                    ? "the same " + THROWS_OF_A_POWER_UP + " each time"
                    : "only " + different + " sequences";
            return new Broken(expected, seen, lives.get(0));
        }
        // A generator may take a while to fall into its cycle.
        List<Coin> settled = fair().coins().stream().skip(LONGEST_PERIOD).toList();
        for (int lag = 1; lag <= LONGEST_PERIOD; lag++) {
            Share same = agreeing(settled, lag);
            if (same.seen() == same.count())
                return new Broken("throws that do not repeat", "a period of " + lag, fair());
        }
        return new Held(
                different + " sequences in " + POWER_UPS + " power-ups; no period up to " + LONGEST_PERIOD, fair());
    }

    /** One board cannot play against itself. So two emulated nodes, switched on together, each throw what it threw after one power-up. */
    private CoinOutcome twins() {
        List<Episode> lives = powerUps();
        if (!last(lives).whole()) return new Blocked(last(lives));
        BusSettings settings = BusSettings.ideal()
                .with(Setting.EDITION, tester.edition())
                .with(Setting.CLOCKS, BusSettings.Clocks.LOCKED);
        int pairs = POWER_UPS / 2;
        int tied = 0;
        for (int pair = 0; pair < pairs; pair++) {
            BringUp run = BringUp.of(Bus.of(Shapes.parse("pair", 1), settings))
                    .withoutSelfId()
                    .stageCoins("n0", lives.get(2 * pair).coins())
                    .stageCoins("n1", lives.get(2 * pair + 1).coins());
            if (run.run().election().figures().rounds() > THROWS_OF_A_POWER_UP) tied++;
        }
        if (tied <= MOST_REPEATS)
            return new Held((pairs - tied) + " pairs of its power-ups elect, in the emulator", lives.get(0));
        String seen = tied + " of " + pairs + " pairs tie in all of " + THROWS_OF_A_POWER_UP + " rounds";
        return new Broken("two copies to elect a root", seen, lives.get(0));
    }

    /** In how many of some throws a thing was seen. */
    private record Share(int seen, int count) {
        Share plus(boolean hit) {
            return new Share(seen + (hit ? 1 : 0), count + 1);
        }

        /** An exact, two-sided binomial test. */
        Optional<Broken> judge(double chance, double falseAlarm, String what, String where, Episode episode) {
            BinomialDistribution legal = BinomialDistribution.of(count, chance);
            int least = legal.inverseCumulativeProbability(falseAlarm / 2);
            int most = legal.inverseSurvivalProbability(falseAlarm / 2);
            if (seen >= least && seen <= most) return Optional.empty();
            String expected = (least == most ? "" : least + " to ") + most + " " + what + " in " + count + " " + where;
            double excess = Math.abs((double) seen / count - chance);
            return Optional.of(new Broken(expected, String.valueOf(seen), episode, excess));
        }
    }
}
