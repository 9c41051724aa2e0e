package treeid.serial.check;

import static java.util.Objects.requireNonNull;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import treeid.phy.Edition;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Tx;
import treeid.serial.protocol.GivenTimers;
import treeid.serial.protocol.PowerUp;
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

    private static final PhyState[] SHOWN = {
        R0_RESET_START, R1_RESET_WAIT, T1_CHILD_HANDSHAKE, T2_PARENT_HANDSHAKE, T3_ROOT_CONTENTION, S0_SELF_ID_START
    };

    private EpisodeText() {}

    static String write(List<EpisodeStep> steps) {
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
            if (times == 1) text.add(write(steps.get(at)));
            else text.add("repeat " + times + " (" + write(steps.subList(at, at + size)) + ")");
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

    private static String write(EpisodeStep step) {
        if (step instanceof EpisodeStep.Feed feed)
            return PortSets.ranges(feed.ports()) + "=" + Words.word(feed.drive());
        if (step instanceof EpisodeStep.Wait wait) return "wait " + wait.ticks();
        if (step instanceof EpisodeStep.Await await)
            return "await " + await.state().code();
        PowerUp start = ((EpisodeStep.Start) step).powerUp();
        StringJoiner text = new StringJoiner(" ");
        text.add("power-up ports=" + (start.connected() == 0 ? "none" : PortSets.ranges(start.connected())));
        if (start.initiator()) text.add("initiator");
        if (start.forceRoot()) text.add("force-root");
        Map<String, String> usual = numbers(PowerUp.plain(0, start.edition(), false));
        numbers(start).forEach((name, value) -> {
            if (!value.equals(usual.get(name))) text.add(name + "=" + value);
        });
        return text.toString();
    }

    /** The settings of a power-up that the text leaves out if they are the plain ones. */
    private static Map<String, String> numbers(PowerUp start) {
        GivenTimers timers = start.timers();
        Map<String, String> numbers = new LinkedHashMap<>();
        numbers.put("fast", String.valueOf(timers.fastTicks()));
        numbers.put("slow", String.valueOf(timers.slowTicks()));
        numbers.put("config-timeout", String.valueOf(timers.configTimeoutTicks()));
        numbers.put("force-root-timeout", String.valueOf(timers.forceRootTimeoutTicks()));
        numbers.put("p-fast", String.valueOf(start.pFast()));
        numbers.put("seed", String.valueOf(start.coinSeed()));
        return numbers;
    }

    static List<EpisodeStep> read(String text, Edition edition) {
        List<String> parts = new ArrayList<>(Words.items(expanded(text), "[;\\n]"));
        parts.removeIf(String::isEmpty);
        if (parts.size() > MOST_STEPS) throw tooLong();
        List<EpisodeStep> steps = new ArrayList<>();
        for (String part : parts)
            steps.add(InputException.at("the step " + InputException.quote(part), () -> step(part, edition)));
        if (steps.isEmpty() || !(steps.get(0) instanceof EpisodeStep.Start))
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
        Map<String, String> given = numbers(PowerUp.plain(0, edition, false));
        String[] names = Stream.concat(Stream.of("ports", "initiator", "force-root"), given.keySet().stream())
                .toArray(String[]::new);
        for (String word : words) {
            String[] sides = word.split("=", 2);
            String name = Words.choice(sides[0], names, one -> one);
            boolean toggle = name.equals("initiator") || name.equals("force-root");
            if (toggle == (sides.length == 2))
                throw new InputException(name + (toggle ? " takes no value" : " needs a value"));
            given.put(name, toggle ? "" : sides[1]);
        }
        Function<String, String> value = name -> requireNonNull(given.get(name));
        Function<String, Integer> ticks = name -> (int) Quantities.count(value.apply(name), 1, MOST_TIMER_TICKS);
        int ports = ports(given.getOrDefault("ports", "0"), edition);
        GivenTimers timers = new GivenTimers(
                ticks.apply("fast"),
                ticks.apply("slow"),
                ticks.apply("config-timeout"),
                ticks.apply("force-root-timeout"));
        double pFast = Quantities.probability(value.apply("p-fast")).doubleValue();
        long seed = Quantities.count(value.apply("seed"), Long.MIN_VALUE, Long.MAX_VALUE);
        return new EpisodeStep.Start(new PowerUp(
                ports, edition, given.containsKey("initiator"), given.containsKey("force-root"), timers, pFast, seed));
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
