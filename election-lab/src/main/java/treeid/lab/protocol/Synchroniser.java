package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Pulsed} algorithm under any schedule, on either kind of channel. Each link carries one envelope each
 * way in each pulse, empty if need be, and a node sends pulse p + 1 once it has pulse p from all neighbours.
 */
public final class Synchroniser {
    private Synchroniser() {}

    /** All that a node says at one port in one pulse. After its last, the neighbour no longer waits for it. */
    public record Envelope<M>(int pulse, List<M> messages, boolean last) {
        @Override
        public String toString() {
            return "pulse " + pulse + " " + messages;
        }
    }

    /**
     * A node that waits for a pulse.
     *
     * @param inbox what has come of this pulse, by port
     * @param silent the ports whose neighbours halted before this pulse
     */
    public record Node<S, M>(S state, int pulse, Map<Integer, Envelope<M>> inbox, Set<Integer> silent) {
        @Override
        public String toString() {
            return state + " after pulse " + (pulse - 1);
        }
    }

    public static <S, M> Protocol<Node<S, M>, Envelope<M>> of(Pulsed<S, M> rules) {
        if (rules instanceof Pulsed.Identified<S, M> identified) return new WithIdentities<>(identified);
        return new WithoutIdentities<>((Pulsed.Anonymous<S, M>) rules);
    }

    private static final class WithIdentities<S, M> extends Wrapper<S, M>
            implements Protocol.Identified<Node<S, M>, Envelope<M>> {
        private final Pulsed.Identified<S, M> identified;

        WithIdentities(Pulsed.Identified<S, M> rules) {
            super(rules);
            identified = rules;
        }

        @Override
        public Node<S, M> start(int identity, Host<Envelope<M>> host) {
            return send(1, Set.of(), host, outbox -> identified.start(identity, outbox));
        }
    }

    private static final class WithoutIdentities<S, M> extends Wrapper<S, M>
            implements Protocol.Anonymous<Node<S, M>, Envelope<M>> {
        private final Pulsed.Anonymous<S, M> anonymous;

        WithoutIdentities(Pulsed.Anonymous<S, M> rules) {
            super(rules);
            anonymous = rules;
        }

        @Override
        public Node<S, M> start(Host<Envelope<M>> host) {
            return send(1, Set.of(), host, anonymous::start);
        }
    }

    /** All of a {@link Protocol} but its start. */
    abstract static class Wrapper<S, M> {
        private final Pulsed<S, M> rules;

        Wrapper(Pulsed<S, M> rules) {
            this.rules = rules;
        }

        public @Nullable Node<S, M> receive(Node<S, M> node, int port, Envelope<M> envelope, Host<Envelope<M>> host) {
            if (rules.halted(node.state())) return node;
            // The channel serves as the buffer for an envelope that is early.
            if (envelope.pulse() != node.pulse()) return null;
            Map<Integer, Envelope<M>> inbox = new HashMap<>(node.inbox());
            inbox.put(port, envelope);
            Node<S, M> filled =
                    new Node<>(node.state(), node.pulse(), Collections.unmodifiableMap(inbox), node.silent());
            return inbox.size() + node.silent().size() < host.ports() ? filled : pulse(filled, host);
        }

        /** A node with nobody left to wait for keeps its own time. */
        public @Nullable Node<S, M> act(Node<S, M> node, Host<Envelope<M>> host) {
            return rules.halted(node.state()) || node.silent().size() < host.ports() ? null : pulse(node, host);
        }

        public Role role(Node<S, M> node) {
            return rules.role(node.state());
        }

        private Node<S, M> pulse(Node<S, M> node, Host<Envelope<M>> host) {
            List<List<M>> received = new ArrayList<>(Collections.nCopies(host.ports(), List.of()));
            Set<Integer> silent = new HashSet<>(node.silent());
            node.inbox().forEach((port, envelope) -> {
                received.set(port, envelope.messages());
                if (envelope.last()) silent.add(port);
            });
            return send(
                    node.pulse() + 1, Set.copyOf(silent), host, outbox -> rules.pulse(node.state(), received, outbox));
        }

        Node<S, M> send(int pulse, Set<Integer> silent, Host<Envelope<M>> host, Function<Host<M>, S> step) {
            List<List<M>> byPort = new ArrayList<>();
            for (int port = 0; port < host.ports(); port++) byPort.add(new ArrayList<>(1));
            Outbox<M> outbox = new Outbox<>(host, byPort);
            S state = step.apply(outbox);
            for (int port = 0; port < host.ports(); port++)
                host.send(
                        port, new Envelope<>(pulse, List.copyOf(outbox.byPort().get(port)), rules.halted(state)));
            return new Node<>(state, pulse, Map.of(), silent);
        }
    }

    private record Outbox<M>(Host<?> host, List<List<M>> byPort) implements Host<M> {
        @Override
        public int ports() {
            return host.ports();
        }

        @Override
        public void send(int port, M message) {
            byPort.get(port).add(message);
        }

        @Override
        public int draw(int range) {
            return host.draw(range);
        }

        @Override
        public boolean toss(double chance) {
            return host.toss(chance);
        }

        @Override
        public int rank() {
            return host.rank();
        }
    }
}
