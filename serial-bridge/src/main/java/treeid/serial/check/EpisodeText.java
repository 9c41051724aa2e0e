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
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.PhyState;
import treeid.phy.Quantities;
import treeid.phy.Tx;
import treeid.phy.internal.Words;
import treeid.serial.internal.monitor.PortSets;

/** An episode as users read and replay it, such as {@code power-up ports=0,2 initiator; await R1; 2=parent-notify; wait 30}. */
final class EpisodeText {
    private static final int MOST_STEPS = 10_000;
    private static final int MOST_TIMER_TICKS = 1_000_000;
    private static final long MOST_WAIT_TICKS = 1L << 30;
    private static final double NOMINAL_P_FAST = 0.5;
    private static final long NOMINAL_SEED = 1;
    private static final PhyState[] SHOWN = {
        R0_RESET_START, R1_RESET_WAIT, T1_CHILD_HANDSHAKE, T2_PARENT_HANDSHAKE, T3_ROOT_CONTENTION, S0_SELF_ID_START
    };

    private EpisodeText() {}

    /** The POWER_UP that the text takes for granted. */
    static Step.PowerUp plain(int connected, Edition edition) {
        return new Step.PowerUp(connected, false, false, GivenTimers.nominal(edition), NOMINAL_P_FAST, NOMINAL_SEED);
    }

    static String write(List<Step> steps, Edition edition) {
        return steps.stream().map(step -> write(step, edition)).collect(Collectors.joining("; "));
    }

    private static String write(Step step, Edition edition) {
        if (step instanceof Step.Feed feed) return PortSets.ranges(feed.ports()) + "=" + Words.word(feed.drive());
        if (step instanceof Step.Wait wait) return "wait " + wait.ticks();
        if (step instanceof Step.Await await) return "await " + await.state().code();
        Step.PowerUp start = (Step.PowerUp) step;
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

    static List<Step> read(String text, Edition edition) {
        List<String> parts = Arrays.stream(text.split("[;\\n]"))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
        if (parts.size() > MOST_STEPS) throw new InputException("an episode has at most " + MOST_STEPS + " steps");
        List<Step> steps = new ArrayList<>();
        for (String part : parts) {
            try {
                steps.add(step(part, edition));
            } catch (InputException e) {
                throw new InputException("the step " + InputException.quote(part) + ": " + e.getMessage());
            }
        }
        if (steps.isEmpty() || !(steps.get(0) instanceof Step.PowerUp))
            throw new InputException("an episode begins with power-up, as in 'power-up ports=0 initiator; await T1'");
        return steps;
    }

    private static Step step(String text, Edition edition) {
        List<String> words = List.of(
                text.toLowerCase(Locale.ROOT).replaceAll("\\s*([=,])\\s*", "$1").split("\\s+"));
        if (words.get(0).equals("power-up")) return powerUp(words.subList(1, words.size()), edition);
        if (words.size() == 2 && words.get(0).equals("wait"))
            return new Step.Wait(Quantities.count(words.get(1), 0, MOST_WAIT_TICKS));
        if (words.size() == 2 && words.get(0).equals("await"))
            return new Step.Await(Words.choice(words.get(1), SHOWN, PhyState::code));
        String[] sides = words.get(0).split("=", -1);
        if (words.size() > 1 || sides.length != 2)
            throw new InputException("a step is power-up, PORTS=DRIVE, wait TICKS or await STATE");
        return new Step.Feed(ports(sides[0], edition), Words.choice(sides[1], Tx.values(), Words::word));
    }

    private static Step powerUp(List<String> words, Edition edition) {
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
        return new Step.PowerUp(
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
