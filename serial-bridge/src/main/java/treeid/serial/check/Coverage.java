package treeid.serial.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.PortSets;
import treeid.support.Words;

/** Says what a campaign has covered, and what it has not. */
final class Coverage {
    private Coverage() {}

    static List<ConformanceReport.Case> cases(Campaign campaign) {
        Map<List<String>, List<CoverageGoal>> groups = new LinkedHashMap<>();
        campaign.goals().stream()
                .sorted(Comparator.comparing(CoverageGoal::rule))
                .forEach(goal -> groups.computeIfAbsent(
                                List.of(goal.rule().label(), goal.name()), key -> new ArrayList<>())
                        .add(goal));
        List<ConformanceReport.Case> cases = new ArrayList<>();
        groups.forEach((key, goals) -> cases.add(new ConformanceReport.Case(
                key.get(0),
                key.get(1),
                goals.stream().allMatch(campaign::met),
                ports(goals, campaign::met),
                ports(goals, goal -> !campaign.met(goal)))));
        return cases;
    }

    private static List<Integer> ports(List<CoverageGoal> goals, Predicate<CoverageGoal> test) {
        return goals.stream()
                .filter(test)
                .flatMapToInt(goal -> goal.port().stream())
                .boxed()
                .toList();
    }

    static List<String> outOfScope(Tester tester, List<String> checksLeftOut) {
        List<String> left = new ArrayList<>(List.of(
                "self-ID and all after it",
                "pulses shorter than " + Limits.REACTION_TICKS + " ticks",
                "what the rig answers before its first HELLO and POWER_UP"));
        int beyond = (1 << tester.rig().portCount()) - (1 << tester.portCount());
        if (beyond != 0) left.add(PortSets.words(beyond) + ", which only edition 1995 allows");
        if (tester.pinsOnly()) left.add("the reported state, roles and flags, the Loop flag among them");
        if (!checksLeftOut.isEmpty())
            left.add(Words.list(checksLeftOut) + (checksLeftOut.size() == 1 ? ", which was" : ", which were")
                    + " left out");
        return left;
    }
}
