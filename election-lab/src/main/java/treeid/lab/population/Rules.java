package treeid.lab.population;

/** How a population of agents changes. An agent's state is a number from 0. Rules depend only on their arguments and the setup. */
public interface Rules {
    /** How many states an agent has. Unless the rules say otherwise, it has two, and 1 leads. */
    default int states() {
        return 2;
    }

    default boolean leads(int state) {
        return state == 1;
    }

    String describe(int state);

    /** One step. The scheduler is uniformly random, so its pick is a draw like any other. */
    void step(Agents agents);

    /**
     * Whether agents with exactly one leader among them are stable. No agent can tell, but a simulation stops here, and
     * a check compares the answer with what can really follow.
     */
    default boolean settled(Agents agents) {
        return true;
    }

    /**
     * Whether leadership is a token that moves. If so, a start has at least one token, a simulation starts with every
     * agent in state 1 unless draws say otherwise, and stable means one token for ever, wherever it is.
     */
    default boolean roams() {
        return false;
    }
}
