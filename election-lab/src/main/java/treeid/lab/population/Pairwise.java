package treeid.lab.population;

import treeid.lab.Network;

/** A population protocol: two anonymous agents meet. On a ring the second follows the first; elsewhere it is any neighbour. */
public interface Pairwise extends Rules {
    /** The states of two agents. */
    record Pair(int first, int second) {}

    /** The states after a meeting. {@code someLeader} is a truthful oracle, for protocols that assume one. */
    Pair meet(int first, int second, boolean someLeader);

    @Override
    default void step(Agents agents) {
        Network network = agents.network();
        int first = agents.draw(network.size()) - 1;
        int second = network.peer(first, network.isRing() ? Network.NEXT : agents.draw(network.ports(first)) - 1);
        Pair after = meet(agents.get(first), agents.get(second), agents.leaders() > 0);
        agents.set(first, after.first());
        agents.set(second, after.second());
    }
}
