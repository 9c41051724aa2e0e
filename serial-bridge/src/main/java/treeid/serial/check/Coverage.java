package treeid.serial.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import treeid.phy.PortSets;
import treeid.serial.check.ConformanceReport.Case;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Rule;
import treeid.support.Words;

/** Says what a campaign has covered, and what it has not. */
final class Coverage {
    private Coverage() {}

    static List<Case> cases(Campaign campaign) {
        Map<Rule, Map<String, List<CoverageGoal>>> byRuleAndName = campaign.goals().stream()
                .collect(groupingBy(
                        CoverageGoal::rule,
                        TreeMap::new,
                        groupingBy(CoverageGoal::name, LinkedHashMap::new, toList())));
        List<Case> cases = new ArrayList<>();
        byRuleAndName.forEach((rule, byName) -> byName.forEach((name, goals) -> {
            List<Integer> covered = new ArrayList<>();
            List<Integer> missed = new ArrayList<>();
            for (CoverageGoal goal : goals) goal.port().ifPresent((campaign.met(goal) ? covered : missed)::add);
            boolean all = goals.stream().allMatch(campaign::met);
            cases.add(new Case(rule.label(), name, all, List.copyOf(covered), List.copyOf(missed)));
        }));
        return cases;
    }

    static List<String> outOfScope(Tester tester, Predicate<Check> chosen) {
        List<String> left = new ArrayList<>(List.of(
                "self-ID and all after it",
                "pulses shorter than " + Limits.REACTION_TICKS + " ticks",
                "what the rig answers before its first HELLO and POWER_UP"));
        int beyond = (1 << tester.rig().portCount()) - (1 << tester.portCount());
        if (beyond != 0) left.add(PortSets.words(beyond) + ", which only edition 1995 allows");
        if (tester.rig().pinsOnly()) left.add("the reported state, roles and flags, the Loop flag among them");
        List<String> checksLeftOut =
                Check.all().stream().filter(chosen.negate()).map(Check::name).toList();
        if (!checksLeftOut.isEmpty())
            left.add(Words.list(checksLeftOut) + (checksLeftOut.size() == 1 ? ", which was" : ", which were")
                    + " left out");
        return left;
    }
}
