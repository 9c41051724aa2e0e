package treeid.serial.check;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import treeid.phy.Edition;
import treeid.phy.PortSets;
import treeid.serial.Rig;
import treeid.serial.link.LinkRule;
import treeid.serial.monitor.Rule;
import treeid.serial.protocol.LineStateCodec;
import treeid.serial.protocol.PowerUp;
import treeid.support.InputException;
import treeid.support.Words;

/**
 * Tests a rig as {@code treeid rig check} does. The tester plays all its peers in seeded episodes, and a monitor holds it
 * to the standard's rules in every one.
 *
 * <pre>{@code ConformanceReport report = Conformance.of(rig).seed(3).run();}</pre>
 *
 * The setters change this object and return it.
 */
public final class Conformance {
    /** About how the requests divide. The rest throw coins. */
    private static final double PLANNED_SHARE = 0.25;

    private static final double RANDOM_SHARE = 0.4;

    private final Rig rig;
    private Edition edition = Edition.IEEE_1394A;
    private long seed;

    private List<Check> checks = Check.all();
    private List<Check> skipped = List.of();
    private OptionalInt episodes = OptionalInt.empty();
    private Duration soak = Duration.ZERO;
    private DoubleConsumer progress = share -> {};

    private Conformance(Rig rig) {
        this.rig = rig;
    }

    /** With every check, for edition 1394a and with seed 0. */
    public static Conformance of(Rig rig) {
        return new Conformance(rig);
    }

    public Conformance edition(Edition value) {
        edition = value;
        return this;
    }

    public Conformance seed(long value) {
        seed = value;
        return this;
    }

    /** A chosen check fails too if the rig breaks another rule on the way to it. */
    public Conformance only(List<Check> chosen) {
        checks = Check.all().stream().filter(chosen::contains).toList();
        return this;
    }

    /** Reports these as skipped. Without {@code force-root}, no episode sets force_root, which suits a PHY that has no such pin. */
    public Conformance skip(List<Check> unwanted) {
        skipped = List.copyOf(unwanted);
        return this;
    }

    /** Plays so many episodes, in place of those that cover every case and one round of the random phase. */
    public Conformance episodes(int count) {
        episodes = OptionalInt.of(count);
        return this;
    }

    /** Goes on with random episodes for so long, or until a rule breaks. */
    public Conformance soak(Duration time) {
        soak = time;
        return this;
    }

    /** Is told the share of the work that is done. */
    public Conformance progress(DoubleConsumer listener) {
        progress = listener;
        return this;
    }

    public ConformanceReport run() {
        Tester tester = new Tester(rig, edition);
        Set<Rule> rules = EnumSet.allOf(Rule.class);
        rules.removeIf(rule -> !chosen(Check.of(rule)));
        Campaign campaign = new Campaign(tester, CoverageGoals.of(tester, rules, setsForceRoot()), seed);
        CoinStatistics coin = new CoinStatistics(campaign, tester, setsForceRoot());
        Map<Rule, CoinOutcome> counted = new EnumMap<>(Rule.class);
        Map<Rule, String> mistakes = new EnumMap<>(Rule.class);
        List<String> leftOut = Coverage.outOfScope(tester, this::chosen);
        Map<Check, CheckResult> found = new HashMap<>();
        UncheckedIOException fault = null;
        try {
            // A rig that breaks the link's rules may not last through the episodes.
            tryLink(EnumSet.complementOf(EnumSet.of(LinkRule.LOCK_STEP)), found);
            if (!playEpisodes(tester, campaign)) leftOut.add("the rest of the random phase");
            for (Rule rule : CoinStatistics.RULES) {
                if (rules.contains(rule)) counted.put(rule, coin.judge(rule));
            }
            Map<Rule, Rule> following = Causes.among(campaign.failures());
            campaign.failures().forEach((rule, failure) -> {
                if (!following.containsKey(rule))
                    Causes.mistake(tester, failure).ifPresent(text -> mistakes.put(rule, text));
            });
            tryLink(EnumSet.of(LinkRule.LOCK_STEP), found);
        } catch (UncheckedIOException e) {
            fault = e;
        }
        Map<Rule, Rule> causes = Causes.among(campaign.failures(), counted, coin.stuck());
        Verdicts verdicts = new Verdicts(tester, campaign, rules, counted, causes, episodes.isPresent(), mistakes);
        for (Rule rule : rules) {
            if (fault == null) found.put(Check.of(rule), verdicts.of(rule));
            else verdicts.failure(rule).ifPresent(failure -> found.put(Check.of(rule), failure));
        }
        for (Check check : checks)
            found.putIfAbsent(check, check.skipped(chosen(check) ? "the link failed" : "it was left out"));
        List<CheckResult> results = checks.stream().map(found::get).toList();
        return new ConformanceReport(
                results, campaign.episodes(), Coverage.cases(campaign), leftOut, Optional.ofNullable(fault));
    }

    /** The planned cases, the random phase, and then any more that are asked for. Says whether the random phase got to its end. */
    private boolean playEpisodes(Tester tester, Campaign campaign) {
        if (campaign.goals().isEmpty()) return true;
        BooleanSupplier wanted = () -> campaign.episodes() < episodes.orElse(Integer.MAX_VALUE);
        DoubleConsumer beforeSoak = soak.isZero() ? progress : share -> {};
        RandomPhase random = new RandomPhase(campaign, tester, seed, setsForceRoot());
        campaign.cover(wanted, share -> beforeSoak.accept(share * PLANNED_SHARE));
        boolean whole = random.run(wanted, share -> beforeSoak.accept(PLANNED_SHARE + share * RANDOM_SHARE));
        while (episodes.isPresent() && wanted.getAsBoolean()) campaign.aimAtAny();
        long startNs = System.nanoTime();
        DoubleSupplier soaked = () -> (System.nanoTime() - startNs) / (double) soak.toNanos();
        BooleanSupplier soaking = () -> !soak.isZero()
                && soaked.getAsDouble() < 1
                && campaign.failures().isEmpty();
        while (soaking.getAsBoolean()) random.run(soaking, share -> progress.accept(Math.min(1, soaked.getAsDouble())));
        return whole;
    }

    private boolean setsForceRoot() {
        return skipped.stream().noneMatch(check -> check.name().equals(Rule.FORCE_ROOT.label()));
    }

    private boolean chosen(Check check) {
        return checks.contains(check) && !skipped.contains(check);
    }

    private void tryLink(Set<LinkRule> rules, Map<Check, CheckResult> found) {
        for (LinkRule rule : rules) {
            Check check = Check.of(rule);
            if (chosen(check)) found.put(check, Verdicts.ofLink(check, rule.tryOn(rig)));
        }
    }

    /**
     * Returns the text, so that it can be checked before a rig is greeted.
     *
     * @throws InputException if it is no episode
     */
    public static String requireEpisode(String text, Edition edition) {
        EpisodeText.read(text, edition);
        return text;
    }

    /**
     * Plays one episode, as a failure gives it. The report has a result for each rule that it breaks, or else one named
     * {@code episode}.
     *
     * @throws InputException if the text is no episode, or needs more ports than the rig has
     */
    public ConformanceReport replay(String text) {
        List<EpisodeStep> steps = EpisodeText.read(text, edition);
        for (PowerUp start : EpisodeStep.powerUps(steps).toList()) {
            if (LineStateCodec.count(start.connected()) > rig.portCount())
                throw new InputException("the episode uses " + PortSets.words(start.connected()) + ", but the rig has "
                        + Words.count(rig.portCount(), "port") + ", numbered from 0");
        }
        Tester tester = new Tester(rig, edition);
        Campaign campaign = new Campaign(tester, List.of(), seed);
        Episode episode = campaign.replay(steps);
        Verdicts verdicts = new Verdicts(tester, campaign, Set.of(), Map.of(), Map.of(), false, Map.of());
        List<CheckResult> results = new ArrayList<>();
        for (Rule rule : Rule.values()) verdicts.failure(rule).ifPresent(results::add);
        Check check = new Check("episode", "The episode breaks no rule");
        if (results.isEmpty() && episode.whole()) {
            results.add(check.passed(Words.count(steps.size(), "step") + " broke no rule", episode));
        } else if (results.isEmpty()) {
            int played = episode.steps().size();
            String last = EpisodeText.write(steps.subList(played - 1, played));
            results.add(check.skipped("the rig broke no rule, but step " + played + ", " + last + ", never ended"));
        }
        return new ConformanceReport(results, 1, List.of(), List.of(), Optional.empty());
    }
}
