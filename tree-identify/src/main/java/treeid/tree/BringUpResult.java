package treeid.tree;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.NodeSettings;

/** All that a {@link BringUp} found. Nodes are numbered as in the whole bus. Immutable. */
public final class BringUpResult {
    private final Bus bus;
    private final List<Generation> generations;
    private final Timeline.Settling settling;
    private final Time end;
    private final List<String> warnings;

    BringUpResult(Bus bus, List<Generation> generations, Timeline.Settling settling, Time end, List<String> warnings) {
        this.settling = settling;
        this.bus = bus;
        this.generations = List.copyOf(generations);
        this.end = end;
        this.warnings = warnings;
    }

    public Bus bus() {
        return bus;
    }

    /** One from power-up, and one more from each plug event and each reset that a node asks for. */
    public List<Generation> generations() {
        return generations;
    }

    /** How the bus stood at the end: the last generation's {@link Generation#election}. */
    public Election election() {
        return last().election();
    }

    /**
     * The rounds of contention of one of this result's elections. Of a contention with more than 20,003 rounds, only the
     * first 20,000 and the last 3 are kept; their numbers show the gap.
     */
    public List<ContentionRound> rounds(Election election) {
        return election.rounds();
    }

    /** Each node's phy ID at the end, by name and in the order of the bus. Nodes that got none are left out. */
    public Map<String, Integer> phyIds() {
        Map<String, Integer> ids = new LinkedHashMap<>();
        for (NodeSettings node : bus.nodes()) {
            Election part = last().partOf(node.name());
            part.identities()
                    .ifPresent(known -> ids.put(
                            node.name(), known.phyId(part.bus().topology().indexOf(node.name()))));
        }
        return Collections.unmodifiableMap(ids);
    }

    /** A node's parent at the end, if the two agree on it. */
    public OptionalInt parent(int node) {
        Election part = last().partOf(bus.name(node));
        OptionalInt parent = part.parent(part.bus().topology().indexOf(bus.name(node)));
        return parent.isEmpty()
                ? parent
                : OptionalInt.of(bus.topology().indexOf(part.bus().name(parent.getAsInt())));
    }

    /** Whether the bus ended with a root, and with no manager that had yet to look at it or to reset it. */
    public boolean settled() {
        return settling == Timeline.Settling.DONE && election().outcome() == Outcome.ELECTED;
    }

    /** Whether a manager was found to go round in a circle of resets. */
    public boolean neverSettles() {
        return settling == Timeline.Settling.NEVER;
    }

    /** The bus time at which the run stopped. */
    public Time end() {
        return end;
    }

    /** What is doubtful about the bus, its settings and this run of it. */
    public List<String> warnings() {
        return warnings;
    }

    private Generation last() {
        return generations.get(generations.size() - 1);
    }
}
