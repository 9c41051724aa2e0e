package treeid.lab.population;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import treeid.lab.Move;
import treeid.lab.Network;
import treeid.lab.search.RandomSource;

/** The states of all agents, by node, as a step reads and changes them. */
public final class Agents {
    /** The agents that took part in the latest step, each with its state before. */
    final Map<Integer, Integer> before = new LinkedHashMap<>();

    private final List<Integer> draws = new ArrayList<>();
    private final Network network;
    private final Rules rules;
    private final int[] states;
    private final RandomSource source;
    private int leaders;

    Agents(Network network, Rules rules, int[] states, RandomSource source) {
        this.network = network;
        this.rules = rules;
        this.states = states;
        this.source = source;
        for (int state : states) leaders += rules.leads(state) ? 1 : 0;
    }

    public Network network() {
        return network;
    }

    public int get(int node) {
        return states[node];
    }

    public void set(int node, int state) {
        before.putIfAbsent(node, states[node]);
        leaders += (rules.leads(state) ? 1 : 0) - (rules.leads(states[node]) ? 1 : 0);
        states[node] = state;
    }

    /** Uniform from 1 to {@code range}. */
    public int draw(int range) {
        int value = source.draw(range);
        draws.add(value);
        return value;
    }

    public int leaders() {
        return leaders;
    }

    public int[] leadingNodes() {
        return IntStream.range(0, states.length)
                .filter(node -> rules.leads(states[node]))
                .toArray();
    }

    void step() {
        before.clear();
        draws.clear();
        rules.step(this);
    }

    boolean settled() {
        return leaders == 1 && rules.settled(this);
    }

    /** The moves that would start each agent in its present state. */
    List<Move> startMoves() {
        return IntStream.range(0, states.length)
                .mapToObj(node -> new Move(node, Move.START, 0, List.of(states[node] + 1)))
                .toList();
    }

    Move latestMove() {
        return new Move(before.keySet().stream().findFirst().orElse(0), Move.OWN, 0, List.copyOf(draws));
    }

    /** A number with a digit for each agent. */
    long packed() {
        long packed = 0;
        for (int node = states.length - 1; node >= 0; node--) packed = packed * rules.states() + states[node];
        return packed;
    }
}
