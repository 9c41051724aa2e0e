package treeid.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.support.Words;
import treeid.tree.ContentionRound;

/** The first and the last rounds of root contention, a line each. */
final class RoundsText {
    private static final int FIRST_TOLD = 8;
    private static final int LAST_TOLD = 3;

    private RoundsText() {}

    static List<String> lines(List<ContentionRound> rounds, Bus bus) {
        boolean withWaits = !coinsTellTheWaits(bus);
        List<String> lines = new ArrayList<>();
        long told = 0;
        for (int i = 0; i < rounds.size(); i++) {
            if (i >= FIRST_TOLD && i < rounds.size() - LAST_TOLD) continue;
            ContentionRound round = rounds.get(i);
            if (round.number() > told + 1) lines.add("... " + Words.count(round.number() - told - 1, "more round"));
            told = round.number();
            StringJoiner line =
                    new StringJoiner(", ", "round " + round.number() + ": ", remark(round, i == rounds.size() - 1));
            for (ContentionRound.Throw one : round.throwsMade()) {
                String coin = one.coin().map(side -> " " + side.word()).orElse("");
                boolean timed = one.waitTime().isPresent() && (withWaits || coin.isEmpty());
                line.add(one.node() + coin + (timed ? " (" + one.waitTime().get() + ")" : ""));
            }
            lines.add(line.toString());
        }
        return lines;
    }

    private static String remark(ContentionRound round, boolean last) {
        if (round.ending() == ContentionRound.Ending.TIE) return " (a tie)";
        boolean cutShort = last && round.ending() == ContentionRound.Ending.OPEN;
        return round.throwsMade().size() == 1 && !cutShort ? " (its rival did not see the clash)" : "";
    }

    private static boolean coinsTellTheWaits(Bus bus) {
        NodeSettings first = bus.nodes().get(0);
        for (NodeSettings node : bus.nodes()) {
            boolean same = node.fastRange().min() == first.fastRange().min()
                    && node.slowRange().min() == first.slowRange().min()
                    && node.fastRange().size() == 1
                    && node.slowRange().size() == 1;
            if (!same || !(node.backoff() instanceof BackoffRule.Standard)) return false;
        }
        return true;
    }
}
