package treeid.serial.check;

import java.util.ArrayList;
import java.util.List;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.serial.monitor.Position;
import treeid.serial.monitor.Transition;
import treeid.serial.protocol.PowerUp;

/**
 * A coin that a wait showed, and where it was thrown.
 *
 * @param election from 1 at power-up
 * @param round from 1 at each reset
 */
record Throw(Coin coin, Position in, int election, int round, boolean afterAWin, boolean forceRoot) {
    /** For an episode with one power-up. */
    static List<Throw> allOf(Episode episode) {
        List<Throw> all = new ArrayList<>();
        boolean forceRoot = episode.powerUps().anyMatch(PowerUp::forceRoot);
        int election = 0;
        int round = 0;
        boolean won = false;
        for (Transition taken : episode.transitions()) {
            if (taken.to().state() == PhyState.R0_RESET_START) {
                election++;
                round = 0;
            } else if (taken.from().state() == PhyState.T3_ROOT_CONTENTION) {
                round++;
                if (taken.coin().isPresent())
                    all.add(new Throw(taken.coin().get(), taken.from(), election, round, won, forceRoot));
                won |= taken.to().parent() == 0;
            }
        }
        return all;
    }

    /** The groups in which it is judged, each as a phrase. */
    List<String> contexts() {
        int children = Integer.bitCount(in.children());
        List<String> contexts = new ArrayList<>(List.of("on " + PortSets.words(in.parent())));
        contexts.add(children == 0 ? "as a leaf" : children == 1 ? "with one child" : "with several children");
        if (round == 1)
            contexts.add("in the first round " + (election == 1 ? "since power-up" : "after a later reset"));
        else contexts.add(round == 2 ? "in a second round" : "in later rounds");
        contexts.add(election == 1 ? "in the first election" : "in a later election");
        if (afterAWin) contexts.add("since a contention was won");
        if (forceRoot) contexts.add("with force_root");
        return contexts;
    }
}
