package treeid.tree;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;
import treeid.tree.diagnosis.ElectionFigures;

/**
 * All that a {@link BringUp} found. Nodes are numbered as in the whole bus.
 *
 * @param bus as the trial drew it, with its initiators and its cables' delays
 * @param generations one from power-up, and one more from each plug event and each reset that a node asks for
 * @param end the bus time at which the run stopped
 * @param warnings what is doubtful about the bus, its settings and this run of it
 */
public record BringUpResult(Bus bus, List<Generation> generations, Settling settling, Time end, List<String> warnings) {
    /** How the bus managers stand at the end. */
    public enum Settling {
        DONE,
        UNFINISHED,
        /** A manager was found to go round in a circle of resets. */
        NEVER
    }

    /** How the bus stood at the end: the last generation's {@link Generation#election}. */
    public Election election() {
        return last().election();
    }

    /** The figures of the {@link #election}, with the root numbered as in the whole bus, and a false alarm of any generation. */
    public ElectionFigures figures() {
        ElectionFigures last = election().figures();
        boolean alarm = generations.stream()
                .flatMap(one -> one.parts().stream())
                .anyMatch(part -> part.figures().falseAlarm());
        int root = bus.topology().indexOf(election().bus().name(last.rootIndex()));
        return new ElectionFigures(
                last.failure(), alarm, root, last.rounds(), last.resets(), last.electionFs(), last.contentionFs());
    }

    /** Each node's phy ID at the end, by name and in the order of the bus. Nodes that got none are left out. */
    public Map<String, Integer> phyIds() {
        Map<String, Integer> ids = new LinkedHashMap<>();
        for (NodeSettings node : bus.nodes()) {
            Election part = last().partOf(node.name());
            int index = part.bus().topology().indexOf(node.name());
            part.identities().ifPresent(known -> ids.put(node.name(), known.phyId(index)));
        }
        return Collections.unmodifiableMap(ids);
    }

    /** A node's parent at the end, if the two agree on it. */
    public OptionalInt parent(int node) {
        Election part = last().partOf(bus.name(node));
        OptionalInt parent =
                part.node(part.bus().topology().indexOf(bus.name(node))).parent();
        return parent.isEmpty()
                ? parent
                : OptionalInt.of(bus.topology().indexOf(part.bus().name(parent.getAsInt())));
    }

    /** Whether the bus ended with a root, and with no manager that had yet to look at it or to reset it. */
    public boolean settled() {
        return settling == Settling.DONE && election().outcome() == Outcome.ELECTED;
    }

    public Generation last() {
        return generations.get(generations.size() - 1);
    }
}
