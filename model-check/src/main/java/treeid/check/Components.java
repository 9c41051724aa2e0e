package treeid.check;

import java.util.BitSet;

/**
 * Strongly connected components, by Pearce's variant of Tarjan's search. A component comes after all that it leads to.
 * Inside one, states are in the order in which the search left them, so only an edge that closes a loop points forward.
 */
final class Components {
    private static final int DONE = Integer.MAX_VALUE;

    final int[] order;
    /** The places in the order whose states lie on a cycle. */
    final BitSet cyclic = new BitSet();

    private final BitSet lasts = new BitSet();
    private int placed;

    Components(Graph graph, BitSet absent) {
        order = new int[graph.size];
        int[] low = new int[graph.size];
        Ints path = new Ints();
        Ints waiting = new Ints();
        BitSet looping = new BitSet();
        int visits = 0;
        for (int root = 0; root < graph.size; root++) {
            if (low[root] != 0) continue;
            int state = root;
            int branch = graph.first(state);
            int visit = ++visits;
            low[state] = visit;
            while (true) {
                if (branch < graph.end(state)) {
                    int next = graph.target[branch];
                    if (absent.get(branch)) branch++;
                    else if (low[next] == 0) {
                        path.add(state);
                        path.add(branch);
                        path.add(visit);
                        state = next;
                        branch = graph.first(state);
                        visit = ++visits;
                        low[state] = visit;
                    } else {
                        if (low[next] != DONE) looping.set(state);
                        low[state] = Math.min(low[state], low[next]);
                        branch++;
                    }
                    continue;
                }
                waiting.add(state);
                if (low[state] == visit) close(waiting, low, visit, looping.get(state));
                if (path.size() == 0) break;
                visit = path.pop();
                branch = path.pop();
                state = path.pop();
            }
        }
    }

    /** The place after the last of the component that holds a place. */
    int end(int place) {
        return lasts.nextSetBit(place) + 1;
    }

    private void close(Ints waiting, int[] low, int visit, boolean looping) {
        int count = 0;
        while (count < waiting.size() && low[waiting.get(waiting.size() - 1 - count)] >= visit) count++;
        for (int place = placed + count - 1; place >= placed; place--) {
            order[place] = waiting.pop();
            low[order[place]] = DONE;
        }
        if (looping) cyclic.set(placed, placed + count);
        placed += count;
        lasts.set(placed - 1);
    }
}
