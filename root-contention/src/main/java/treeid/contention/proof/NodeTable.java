package treeid.contention.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.contention.analysis.LimitException;
import treeid.phy.PortRole;
import treeid.phy.Tx;
import treeid.support.Words;

/** Numbers the states of one node, or of several equal leaves, and remembers each one's successors. So the PHY runs once for each. */
final class NodeTable {
    /** The bits of a number in the bus's state. */
    static final int BITS = 21;

    private static final Tx[] LINE_STATES = Tx.values();

    /**
     * A step of the node.
     *
     * @param changedPorts those whose drive it changes
     */
    record Option(Cell to, int changedPorts, boolean began) {}

    /** A numbered {@link NodeState}. */
    final class Cell {
        final int number;
        final NodeState state;
        final int quietTicks;

        final boolean active;

        private @Nullable List<Option> options;
        private @Nullable Cell @Nullable [] sent;
        private @Nullable Map<Integer, Cell> others;
        private int @Nullable [] portViews;

        private Cell(NodeState state) {
            this.state = state;
            number = cells.size();
            quietTicks = rules.quietTicks(state);
            active = state.active();
        }

        /** Its number, at a place of a word. */
        long bitsAt(int place) {
            return (long) number << (place * BITS);
        }

        NodeTable table() {
            return NodeTable.this;
        }

        PhyImage phy() {
            return state.phy();
        }

        boolean throwing() {
            return state.pending() == NodeState.Pending.THROW;
        }

        /** One tick later. */
        List<Option> options() {
            if (options == null)
                options = rules.moves(state).stream()
                        .map(move -> optionTo(move.to(), move.began()))
                        .toList();
            return options;
        }

        Option thrown(PhyRunner.Throw thrown) {
            return throwsMade.computeIfAbsent(
                    List.of(number, thrown), key -> optionTo(rules.thrown(state, thrown), false));
        }

        private Option optionTo(NodeState next, boolean began) {
            return new Option(cell(next), next.phy().drives().differing(phy().drives()), began);
        }

        @SuppressWarnings("EnumOrdinal")
        Cell sent(int port, Tx change) {
            if (sent == null) sent = new Cell[rules.portCount() * LINE_STATES.length];
            int slot = port * LINE_STATES.length + change.ordinal();
            Cell known = sent[slot];
            if (known == null) {
                known = cell(rules.sent(state, port, change, 0));
                sent[slot] = known;
            }
            return known;
        }

        Cell aged(int ticks) {
            return ticks == 0 || quietTicks == NodeState.UNBOUNDED
                    ? this
                    : other(4 * ticks, () -> rules.aged(state, ticks));
        }

        /** With at most so many ticks left for what it is free to time. */
        Cell hurried(int ticks) {
            if (!state.choosesItsMoment() || ticks >= state.freeTicks()) return this;
            return other(4 * ticks + 1, () -> state.awaiting(state.pending(), ticks));
        }

        Cell swapped(int one, int another) {
            return other(
                    4 * (Integer.SIZE * one + another) + 2,
                    () -> Optional.ofNullable(rules.swapped(state, one, another))
                            .orElseThrow(() -> new Reduction.DoesNotApply(Reduction.EQUAL_LEAVES)));
        }

        private Cell other(int key, Supplier<NodeState> make) {
            if (others == null) others = new HashMap<>();
            return others.computeIfAbsent(key, unused -> cell(make.get()));
        }

        /** A number for all that the node holds about one port, whichever port it is. */
        int portView(int port) {
            if (portViews == null)
                portViews = IntStream.range(0, rules.portCount())
                        .map(this::numberView)
                        .toArray();
            return portViews[port];
        }

        private int numberView(int port) {
            PhyImage.Shown shown = phy().shown();
            PortRole role = PortRole.of(port, shown.children(), shown.parents());
            List<Object> view = new ArrayList<>(
                    List.of(state.heard().at(port), phy().drives().at(port), role));
            state.inbound(port).forEach(change -> view.add(change.at(0)));
            return views.computeIfAbsent(view, key -> views.size());
        }
    }

    final NodeRules rules;

    private final List<Cell> cells = new ArrayList<>();
    private final Map<NodeState, Cell> cellOf = new HashMap<>();

    private final Map<List<Object>, Integer> views = new HashMap<>();
    private final Map<List<Object>, Option> throwsMade = new HashMap<>();

    NodeTable(NodeRules rules) {
        this.rules = rules;
    }

    /** The cell whose number is at a place of a word. */
    Cell cellIn(long word, int place) {
        return cells.get((int) (word >>> (place * BITS)) & ((1 << BITS) - 1));
    }

    Cell cell(NodeState state) {
        Cell cell = cellOf.get(state);
        if (cell != null) return cell;
        if (cells.size() == 1 << BITS)
            throw new LimitException("one node has over " + Words.count(cells.size(), "state"));
        cell = new Cell(state);
        cells.add(cell);
        cellOf.put(cell.state, cell);
        return cell;
    }

    Stream<NodeState> states() {
        return cellOf.keySet().stream();
    }
}
