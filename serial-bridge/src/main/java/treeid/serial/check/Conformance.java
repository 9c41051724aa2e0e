package treeid.serial.check;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.internal.Words;
import treeid.serial.Rig;
import treeid.serial.Trait;
import treeid.serial.internal.LineStateCodec;
import treeid.serial.internal.link.LinkRule;
import treeid.serial.internal.monitor.PortSets;
import treeid.serial.internal.monitor.Rule;

/**
 * Tests a rig as {@code treeid rig check} does. The tester plays all its peers in seeded episodes, and a monitor holds it
 * to the standard's rules in every one.
 *
 * <pre>{@code ConformanceReport report = Conformance.of(rig).seed(3).run();}</pre>
 *
 * The setters change this object and return it.
 */
public final class Conformance {
    private final Rig rig;
    private Edition edition = Edition.IEEE_1394A;
    private long seed;

    private List<Check> checks = Check.all();
    private List<Check> skipped = List.of();
    private OptionalInt episodes = OptionalInt.empty();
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

    /** Plays so many episodes, in place of as many as cover every case. */
    public Conformance episodes(int count) {
        episodes = OptionalInt.of(count);
        return this;
    }

    /** Is told the share of the episodes that has been played. */
    public Conformance progress(DoubleConsumer listener) {
        progress = listener;
        return this;
    }

    public ConformanceReport run() {
        Tester tester = new Tester(rig, edition);
        Set<Rule> rules = Arrays.stream(Rule.values())
                .filter(rule -> chosen(rule.label()))
                .collect(Collectors.toSet());
        Campaign campaign = new Campaign(tester, goals(tester, rules), seed);
        Map<Rule, CoinStatistics.Outcome> counted = new EnumMap<>(Rule.class);
        Map<String, CheckResult> found = new HashMap<>();
        UncheckedIOException fault = null;
        try {
            // A rig that breaks the link's rules may not last through the episodes.
            tryLink(EnumSet.complementOf(EnumSet.of(LinkRule.LOCK_STEP)), found);
            campaign.run(episodes, progress);
            CoinStatistics coin = new CoinStatistics(campaign::play, rig.has(Trait.FAIR_COIN));
            if (rules.contains(Rule.COIN_BIAS)) counted.put(Rule.COIN_BIAS, coin.bias());
            if (rules.contains(Rule.COIN_INDEPENDENCE)) counted.put(Rule.COIN_INDEPENDENCE, coin.independence());
            tryLink(EnumSet.of(LinkRule.LOCK_STEP), found);
        } catch (UncheckedIOException e) {
            fault = e;
        }
        Verdicts verdicts = new Verdicts(tester, campaign, rules, counted, episodes.isPresent());
        for (Rule rule : rules) {
            if (fault == null) found.put(rule.label(), verdicts.of(rule));
            else verdicts.failure(rule).ifPresent(failure -> found.put(rule.label(), failure));
        }
        List<CheckResult> results = checks.stream()
                .map(check -> found.getOrDefault(
                        check.name(), check.skipped(skipped.contains(check) ? "it was left out" : "the link failed")))
                .toList();
        return new ConformanceReport(
                results,
                campaign.episodes(),
                Coverage.cases(campaign),
                Coverage.outOfScope(
                        tester,
                        Check.all().stream()
                                .map(Check::name)
                                .filter(name -> !chosen(name))
                                .toList()),
                fault);
    }

    private boolean chosen(String name) {
        return checks.stream().anyMatch(check -> check.name().equals(name) && !skipped.contains(check));
    }

    private List<Goal> goals(Tester tester, Set<Rule> rules) {
        boolean forceRoot = skipped.stream().noneMatch(check -> check.name().equals(Rule.FORCE_ROOT.label()));
        return Goals.of(tester).stream()
                .filter(goal -> rules.contains(goal.rule()) && (forceRoot || !goal.setsForceRoot(tester)))
                .toList();
    }

    private void tryLink(Set<LinkRule> rules, Map<String, CheckResult> found) {
        for (LinkRule rule : rules) {
            if (chosen(rule.label())) found.put(rule.label(), Verdicts.ofLink(rule, rule.tryOn(rig)));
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
        List<Step> steps = EpisodeText.read(text, edition);
        for (Step step : steps) {
            if (step instanceof Step.PowerUp start && LineStateCodec.count(start.connected()) > rig.portCount())
                throw new InputException("the episode uses " + PortSets.words(start.connected()) + ", but the rig has "
                        + Words.count(rig.portCount(), "port") + ", numbered from 0");
        }
        Tester tester = new Tester(rig, edition);
        Campaign campaign = new Campaign(tester, List.of(), seed);
        Episode episode = campaign.replay(steps);
        Verdicts verdicts = new Verdicts(tester, campaign, Set.of(), Map.of(), false);
        List<CheckResult> results = new ArrayList<>();
        for (Rule rule : Rule.values()) verdicts.failure(rule).ifPresent(results::add);
        if (results.isEmpty()) {
            String rule = "The episode breaks no rule";
            List<Step> last = List.of(episode.steps().get(episode.steps().size() - 1));
            results.add(
                    episode.whole()
                            ? CheckResult.passed(
                                    "episode",
                                    rule,
                                    Words.count(steps.size(), "step") + " broke no rule",
                                    episode.bench())
                            : CheckResult.skipped(
                                    "episode",
                                    rule,
                                    "the rig broke no rule, but step "
                                            + episode.steps().size() + ", " + EpisodeText.write(last, edition)
                                            + ", never ended"));
        }
        return new ConformanceReport(results, 1, List.of(), List.of(), null);
    }
}
