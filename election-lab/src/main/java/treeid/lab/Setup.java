package treeid.lab;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that an algorithm is run or checked under. {@link #on} builds one.
 *
 * @param identities by node; empty leaves them to the lab, in an order that is drawn; a check then covers every order
 * @param idRange anonymous nodes draw identities from 1 to this
 * @param channels empty leaves the choice to the algorithm
 * @param draws the first draws of a simulation, in the order in which nodes make them; a coin is 1 for fast, 2 for slow
 * @param symmetry whether a check takes the rotations of a state for one state, where the network allows
 */
public record Setup(
        Network network,
        List<Integer> identities,
        int idRange,
        Optional<Channels> channels,
        Schedule schedule,
        double pFast,
        List<Integer> draws,
        long maxSteps,
        int maxStates,
        boolean symmetry) {
    public static Builder on(Network network) {
        return new Builder(network);
    }

    public int size() {
        return network.size();
    }

    /** One of random, rising, falling and fixed. */
    public String identityOrder() {
        if (identities.isEmpty()) return "random";
        if (identities.equals(on(network).rising().identities)) return "rising";
        return identities.equals(on(network).falling().identities) ? "falling" : "fixed";
    }

    /** Collects settings. */
    public static final class Builder {
        private final Network network;
        private List<Integer> identities = List.of();
        private int idRange;
        private @Nullable Channels channels;
        private Schedule schedule = Schedule.RANDOM;
        private double pFast = 0.5;
        private List<Integer> draws = List.of();
        private long maxSteps;
        private int maxStates = 50_000_000;
        private boolean symmetry = true;

        private Builder(Network network) {
            this.network = network;
            idRange = Math.max(2, network.size());
            maxSteps = (long) Math.min(1e10, 1e5 + 100 * Math.pow(network.size(), 3));
        }

        public Builder identities(List<Integer> byNode) {
            if (byNode.size() != network.size()) {
                throw new UnsuitableException(
                        byNode.size() + " identities are given for " + network.size() + " nodes; give one for each");
            }
            Set<Integer> seen = new HashSet<>();
            for (int identity : byNode) {
                if (!seen.add(identity))
                    throw new UnsuitableException(
                            "the identity " + identity + " is repeated; identities must be unique");
            }
            identities = List.copyOf(byNode);
            return this;
        }

        /** 1 to N, along the direction of travel on a ring. */
        public Builder rising() {
            return ordered(place -> place + 1);
        }

        public Builder falling() {
            return ordered(place -> network.size() - place);
        }

        private Builder ordered(IntUnaryOperator atPlace) {
            Integer[] byNode = new Integer[network.size()];
            for (int place = 0; place < byNode.length; place++)
                byNode[network.nodeAt(place)] = atPlace.applyAsInt(place);
            identities = List.of(byNode);
            return this;
        }

        public Builder idRange(int value) {
            if (value < 2) throw new UnsuitableException("nodes need at least 2 identities to draw from, not " + value);
            idRange = value;
            return this;
        }

        public Builder channels(Channels value) {
            channels = value;
            return this;
        }

        public Builder schedule(Schedule value) {
            schedule = value;
            return this;
        }

        public Builder pFast(double value) {
            if (!(value >= 0 && value <= 1)) throw new UnsuitableException(value + " is not a probability");
            pFast = value;
            return this;
        }

        public Builder draws(List<Integer> value) {
            draws = List.copyOf(value);
            return this;
        }

        public Builder maxSteps(long value) {
            maxSteps = value;
            return this;
        }

        public Builder maxStates(int value) {
            maxStates = value;
            return this;
        }

        public Builder symmetry(boolean value) {
            symmetry = value;
            return this;
        }

        public Setup build() {
            Optional<Channels> asked = Optional.ofNullable(channels);
            return new Setup(
                    network, identities, idRange, asked, schedule, pFast, draws, maxSteps, maxStates, symmetry);
        }
    }
}
