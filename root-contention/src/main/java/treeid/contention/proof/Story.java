package treeid.contention.proof;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import treeid.contention.analysis.StoryLine;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;
import treeid.support.Numbers;
import treeid.support.Words;
import treeid.tree.diagnosis.Narrator;

/** Tells a failing run up to the end of tree identify, and then what went wrong. */
final class Story implements BusListener {
    private final Bus bus;
    private final Narrator narrator;
    private final List<StoryLine> lines = new ArrayList<>();

    Story(Bus bus) {
        this.bus = bus;
        narrator = new Narrator(bus);
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        String sentence = narrator.tell(before, after);
        if (sentence.isEmpty()
                || (before.state().followsTreeIdentify() && after.state().followsTreeIdentify())) return;
        String text = sentence.substring(0, sentence.length() - 1) + " ("
                + after.state().code() + ")";
        lines.add(new StoryLine(after.time(), text));
    }

    List<StoryLine> ending(Property broken, Ending ending, Optional<Time> repeatsFrom) {
        String moral = repeatsFrom
                .map(time -> "all since " + Numbers.fixed(time.nanos(), 0) + " ns can repeat for ever"
                        + (broken == Property.LOOP_FOUND ? ", so the loop is never settled" : ""))
                .orElseGet(() -> moral(broken, ending));
        lines.add(new StoryLine(
                lines.isEmpty() ? new Time(0) : lines.get(lines.size() - 1).time(), moral));
        return List.copyOf(lines);
    }

    private String moral(Property broken, Ending ending) {
        if (broken == Property.NO_FALSE_LOOP) return names(ending.falseAlarms()) + " timed out, but on no loop";
        if (broken == Property.LOOP_FOUND)
            return names(ending.missedAlarms()) + " never timed out, though on or between loops";
        if (ending.roots().size() > 1) return Words.list(ending.roots(), bus::name) + " are each root";
        if (ending.allInS0() && ending.roots().isEmpty()) return "all nodes are done, and none is root";
        if (ending.allInS0())
            return "the ends of " + bus.describe(ending.disputedCable().orElseThrow())
                    + " disagree on which is the parent";
        List<String> waiting = new ArrayList<>();
        for (int node = 0; node < bus.size(); node++) {
            PhyState state = ending.nodes().get(node).state();
            if (!state.followsTreeIdentify()) waiting.add(bus.name(node) + " in " + state.code());
        }
        return "the bus is at rest, with " + Words.list(waiting);
    }

    private String names(BitSet nodes) {
        return Words.list(bus.names(nodes::get));
    }
}
