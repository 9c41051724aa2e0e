package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToIntBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.phy.Edition;
import treeid.phy.PhyState;
import treeid.phy.Tx;
import treeid.serial.monitor.PortSets;
import treeid.support.InputException;
import treeid.support.Quantities;
import treeid.support.Words;

/** An episode as users read and replay it, such as {@code power-up ports=0,2 initiator; await R1; 2=parent-notify; wait 30}. */
final class EpisodeText {
    private static final int MOST_STEPS = 100_000;
    private static final int LONGEST_REPEATED = 12;
    private static final Pattern INNERMOST_REPEAT = Pattern.compile("(?i)\\brepeat\\s+([^\\s(]+)\\s*\\(([^()]*)\\)");
    private static final int MOST_TIMER_TICKS = 1_000_000;
    private static final long MOST_WAIT_TICKS = 1L << 30;
    private static final double NOMINAL_P_FAST = 0.5;
    private static final long NOMINAL_SEED = 1;
    private static final PhyState[] SHOWN = {
        R0_RESET_START, R1_RESET_WAIT, T1_CHILD_HANDSHAKE, T2_PARENT_HANDSHAKE, T3_ROOT_CONTENTION, S0_SELF_ID_START
    };

    private EpisodeText() {}

    /** The POWER_UP that the text takes for granted. */
    static EpisodeStep.PowerUp plain(int connected, Edition edition) {
        return new EpisodeStep.PowerUp(
                connected, false, false, GivenTimers.nominal(edition), NOMINAL_P_FAST, NOMINAL_SEED);
    }

    static String write(List<EpisodeStep> steps, Edition edition) {
        StringJoiner text = new StringJoiner("; ");
        for (int at = 0; at < steps.size(); ) {
            int size = 1;
            int times = 1;
            for (int tried = 1; tried <= LONGEST_REPEATED; tried++) {
                int found = repeats(steps, at, tried);
                if (tried * (found - 1) > Math.max(2, size * (times - 1))) {
                    size = tried;
                    times = found;
                }
            }
            text.add(
                    times == 1
                            ? write(steps.get(at), edition)
                            : "repeat " + times + " (" + write(steps.subList(at, at + size), edition) + ")");
            at += size * times;
        }
        return text.toString();
    }

    /** How often some steps stand in a row. */
    private static int repeats(List<EpisodeStep> steps, int from, int size) {
        int end = from + size;
        while (end < steps.size() && steps.get(end).equals(steps.get(end - size))) end++;
        return (end - from) / size;
    }

    private static String expanded(String given) {
        String text = given;
        for (Matcher repeat = INNERMOST_REPEAT.matcher(text); repeat.find(); repeat = INNERMOST_REPEAT.matcher(text)) {
            long times = Quantities.count(repeat.group(1), 1, MOST_STEPS);
            String body = repeat.group(2).strip() + ";";
            if (times * separators(body) + separators(text) > 2L * MOST_STEPS) throw tooLong();
            text = text.substring(0, repeat.start()) + body.repeat((int) times) + text.substring(repeat.end());
        }
        return text;
    }

    private static long separators(String text) {
        return text.chars().filter(c -> c == ';' || c == '\n').count();
    }

    private static InputException tooLong() {
        return new InputException("an episode has at most " + Words.count(MOST_STEPS, "step"));
    }

    private static String write(EpisodeStep step, Edition edition) {
        if (step instanceof EpisodeStep.Feed feed)
            return PortSets.ranges(feed.ports()) + "=" + Words.word(feed.drive());
        if (step instanceof EpisodeStep.Wait wait) return "wait " + wait.ticks();
        if (step instanceof EpisodeStep.Await await)
            return "await " + await.state().code();
        EpisodeStep.PowerUp start = (EpisodeStep.PowerUp) step;
        GivenTimers timers = start.timers();
        GivenTimers nominal = GivenTimers.nominal(edition);
        return "power-up ports=" + (start.connected() == 0 ? "none" : PortSets.ranges(start.connected()))
                + (start.initiator() ? " initiator" : "")
                + (start.forceRoot() ? " force-root" : "")
                + unless(nominal.fastTicks(), "fast", timers.fastTicks())
                + unless(nominal.slowTicks(), "slow", timers.slowTicks())
                + unless(nominal.configTimeoutTicks(), "config-timeout", timers.configTimeoutTicks())
                + unless(nominal.forceRootTimeoutTicks(), "force-root-timeout", timers.forceRootTimeoutTicks())
                + unless(NOMINAL_P_FAST, "p-fast", start.pFast())
                + unless(NOMINAL_SEED, "seed", start.coinSeed());
    }

    private static <T> String unless(T usual, String name, T value) {
        return value.equals(usual) ? "" : " " + name + "=" + value;
    }

    static List<EpisodeStep> read(String text, Edition edition) {
        List<String> parts = Arrays.stream(expanded(text).split("[;\\n]"))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
        if (parts.size() > MOST_STEPS) throw tooLong();
        List<EpisodeStep> steps = new ArrayList<>();
        for (String part : parts) {
            try {
                steps.add(step(part, edition));
            } catch (InputException e) {
                throw new InputException("the step " + InputException.quote(part) + ": " + e.getMessage());
            }
        }
        if (steps.isEmpty() || !(steps.get(0) instanceof EpisodeStep.PowerUp))
            throw new InputException("an episode begins with power-up, as in 'power-up ports=0 initiator; await T1'");
        return steps;
    }

    private static EpisodeStep step(String text, Edition edition) {
        List<String> words = List.of(
                text.toLowerCase(Locale.ROOT).replaceAll("\\s*([=,])\\s*", "$1").split("\\s+"));
        if (words.get(0).equals("power-up")) return powerUp(words.subList(1, words.size()), edition);
        if (words.size() == 2 && words.get(0).equals("wait"))
            return new EpisodeStep.Wait(Quantities.count(words.get(1), 0, MOST_WAIT_TICKS));
        if (words.size() == 2 && words.get(0).equals("await"))
            return new EpisodeStep.Await(Words.choice(words.get(1), SHOWN, PhyState::code));
        String[] sides = words.get(0).split("=", -1);
        if (words.size() > 1 || sides.length != 2)
            throw new InputException("a step is power-up, PORTS=DRIVE, wait TICKS, await STATE or repeat N (STEPS)");
        return new EpisodeStep.Feed(ports(sides[0], edition), Words.choice(sides[1], Tx.values(), Words::word));
    }

    private static EpisodeStep powerUp(List<String> words, Edition edition) {
        Map<String, String> given = new HashMap<>();
        String[] names = {
            "ports", "initiator", "force-root", "fast", "slow", "config-timeout", "force-root-timeout", "p-fast", "seed"
        };
        for (String word : words) {
            String[] sides = word.split("=", 2);
            String name = Words.choice(sides[0], names, one -> one);
            boolean toggle = name.equals("initiator") || name.equals("force-root");
            if (toggle == (sides.length == 2))
                throw new InputException(name + (toggle ? " takes no value" : " needs a value"));
            given.put(name, toggle ? "" : sides[1]);
        }
        GivenTimers nominal = GivenTimers.nominal(edition);
        ToIntBiFunction<String, Integer> ticks = (name, usual) ->
                (int) Quantities.count(given.getOrDefault(name, usual.toString()), 1, MOST_TIMER_TICKS);
        return new EpisodeStep.PowerUp(
                ports(given.getOrDefault("ports", "0"), edition),
                given.containsKey("initiator"),
                given.containsKey("force-root"),
                new GivenTimers(
                        ticks.applyAsInt("fast", nominal.fastTicks()),
                        ticks.applyAsInt("slow", nominal.slowTicks()),
                        ticks.applyAsInt("config-timeout", nominal.configTimeoutTicks()),
                        ticks.applyAsInt("force-root-timeout", nominal.forceRootTimeoutTicks())),
                Quantities.probability(given.getOrDefault("p-fast", String.valueOf(NOMINAL_P_FAST)))
                        .doubleValue(),
                Quantities.count(
                        given.getOrDefault("seed", String.valueOf(NOMINAL_SEED)), Long.MIN_VALUE, Long.MAX_VALUE));
    }

    private static int ports(String text, Edition edition) {
        if (text.equals("none")) return 0;
        int ports = 0;
        for (String range : text.split(",", -1)) {
            String[] ends = range.split("-", 2);
            int low = (int) Quantities.count(ends[0], 0, edition.maxPorts() - 1);
            int high = (int) Quantities.count(ends[ends.length - 1], low, edition.maxPorts() - 1);
            ports |= (2 << high) - (1 << low);
        }
        return ports;
    }
}
