package treeid.lab.protocol;

import java.util.List;

/**
 * A synchronous (round-based) protocol: the rules of one node, which a {@link Synchroniser} runs. What a node sends at the start
 * arrives in pulse 1, and what it sends in a pulse arrives in the next. States and messages are values, as in a {@link
 * Protocol}. Implement {@link Anonymous} or {@link Identified}.
 */
public sealed interface Pulsed<S, M> {
    /** Nodes that cannot tell themselves apart. */
    non-sealed interface Anonymous<S, M> extends Pulsed<S, M> {
        S start(Host<M> host);
    }

    /** Nodes with unique identities. */
    non-sealed interface Identified<S, M> extends Pulsed<S, M> {
        S start(int identity, Host<M> host);
    }

    /** The state after a pulse, given what came in at each port, which may be nothing. */
    S pulse(S state, List<List<M>> received, Host<M> host);

    /** Whether the node takes part in no more pulses. What it sent on the way here still goes out. */
    boolean halted(S state);

    Role role(S state);
}
