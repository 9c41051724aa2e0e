package treeid.serial.check;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import treeid.phy.Edition;
import treeid.phy.PhyState;
import treeid.serial.Rig;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;
import treeid.serial.monitor.Violation;
import treeid.serial.protocol.PowerUp;
import treeid.support.SettingNames;
import treeid.support.Words;

/**
 * Tells a failure's cause from what may only follow from it. One fault breaks several rules where the pins cannot tell the states
 * apart, and where a wrong change of the pins looks like the next state.
 */
final class Causes {
    private static final List<Rule> OF_THE_COIN = Stream.concat(
                    CoinStatistics.RULES.stream(), Stream.of(Rule.COIN_SEED, Rule.FAST_WAIT, Rule.SLOW_WAIT))
            .toList();

    /** The states in their order, with those together whose pins are alike. */
    private enum Stage {
        IDLE,
        RESET,
        WAITING,
        HANDSHAKE,
        CONTENTION,
        DONE;

        static Stage of(PhyState state) {
            return switch (state) {
                case A0_IDLE -> IDLE;
                case R0_RESET_START -> RESET;
                case R1_RESET_WAIT, T0_TREE_ID_START -> WAITING;
                case T1_CHILD_HANDSHAKE, T2_PARENT_HANDSHAKE -> HANDSHAKE;
                case T3_ROOT_CONTENTION -> CONTENTION;
                default -> DONE;
            };
        }
    }

    /** Where a rule broke, and where the rig was before. */
    private record Site(
            Rule rule, Stage stage, Stage before, boolean onThePins, boolean pinsChanged, boolean needsForceRoot) {
        static Site of(Failure failure) {
            Rule rule = failure.violation().rule();
            Bench bench = failure.episode().bench();
            double tick = failure.violation().tick();
            // What is judged at a transition, such as a coin, belongs to the state that it leaves.
            Optional<Transition> last = bench.transitions().stream()
                    .filter(taken -> taken.tick() < tick)
                    .reduce((earlier, later) -> later);
            Stage stage = last.map(taken -> Stage.of(taken.to().state())).orElse(Stage.IDLE);
            Stage before = last.map(taken -> Stage.of(taken.from().state())).orElse(Stage.IDLE);
            Optional<Double> wrongPinTick = bench.monitor().pins().violation().map(Violation::tick);
            boolean onThePins = rule.compareTo(Rule.UNCONNECTED_PORTS) < 0 && wrongPinTick.equals(Optional.of(tick));
            boolean forced = failure.episode().powerUps().anyMatch(PowerUp::forceRoot);
            return new Site(
                    rule, stage, before, onThePins, bench.pinsChangedAt(tick), forced && rule != Rule.FORCE_ROOT);
        }

        boolean explains(Site other) {
            return stage == other.stage || (onThePins && pinsChanged && stage == other.before && stage != Stage.RESET);
        }
    }

    private Causes() {}

    /** For each failure that may only follow from another, that other. */
    static Map<Rule, Rule> among(Map<Rule, Failure> failures) {
        List<Site> sites = failures.values().stream()
                .map(Site::of)
                .sorted(Comparator.comparing((Site site) -> !site.onThePins())
                        .thenComparing(Site::stage)
                        .thenComparing(site -> site.onThePins() && site.needsForceRoot())
                        .thenComparing(Site::rule))
                .toList();
        Map<Rule, Rule> causes = new EnumMap<>(Rule.class);
        for (int at = 0; at < sites.size(); at++) {
            Site site = sites.get(at);
            sites.subList(0, at).stream()
                    .filter(earlier -> earlier.explains(site))
                    .findFirst()
                    .ifPresent(cause -> causes.put(site.rule(), causes.getOrDefault(cause.rule(), cause.rule())));
        }
        return causes;
    }

    /** The same, with the rules that count throws. A wrong wait can be misread as the other coin, and a bad coin breaks several rules. */
    static Map<Rule, Rule> among(
            Map<Rule, Failure> failures, Map<Rule, CoinOutcome> counted, Optional<Rule> stuckCoin) {
        Map<Rule, Rule> causes = among(failures);
        Stream<Rule> wrongWaits = Stream.of(Rule.FAST_WAIT, Rule.SLOW_WAIT).filter(failures::containsKey);
        Optional<Rule> wrongWait = wrongWaits.findFirst().map(wait -> causes.getOrDefault(wait, wait));
        ToDoubleFunction<Rule> excess =
                rule -> counted.get(rule) instanceof CoinOutcome.Broken broken ? broken.excess() : 0;
        List<Rule> bad = CoinStatistics.RULES.stream()
                .filter(rule -> excess.applyAsDouble(rule) > 0)
                .toList();
        Optional<Rule> badCoin =
                stuckCoin.filter(bad::contains).or(() -> bad.stream().max(Comparator.comparingDouble(excess)));
        wrongWait.or(() -> badCoin).ifPresent(cause -> {
            for (Rule rule : OF_THE_COIN) {
                // That twins tie is why a lack of variety matters, so both are told.
                if (rule != cause && !(rule == Rule.TWINS && cause == Rule.COIN_VARIETY))
                    causes.putIfAbsent(rule, cause);
            }
        });
        return causes;
    }

    /** A mistake in the set-up, if the failure's port fails a plain election as it is, and passes once that is allowed for. */
    static Optional<String> mistake(Tester tester, Failure failure) {
        Rig rig = tester.rig();
        Edition edition = tester.edition();
        int port = failure.violation().port().orElse(-1);
        if (port < 0 || elects(new Tester(rig, edition), port)) return Optional.empty();
        for (Crossing crossing : EnumSet.complementOf(EnumSet.of(Crossing.NONE))) {
            if (elects(new Tester(rig, edition, crossing), port))
                return Optional.of("port " + port + " gets through an election with TPA and TPB swapped"
                        + (crossing == Crossing.BOTH ? "" : " at its " + Words.word(crossing))
                        + "; check the wiring for crossed pairs");
        }
        for (Edition other : EnumSet.complementOf(EnumSet.of(edition))) {
            if (port < other.maxPorts() && elects(new Tester(rig, other), port))
                return Optional.of("its waits are those of " + other.label() + "; if it is such a chip, check it with "
                        + SettingNames.shown("edition") + " " + other.label());
        }
        return Optional.empty();
    }

    /** As a leaf, with enough ties to show both waits. */
    private static boolean elects(Tester tester, int port) {
        Script script = tester.script(new SplittableRandom(1)).exactly(1 << port);
        script.powerUp(true).await(PhyState.T1_CHILD_HANDSHAKE).rounds(12).accept();
        return tester.play(script.steps(), Set.of()).whole();
    }
}
