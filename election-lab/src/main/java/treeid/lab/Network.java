package treeid.lab;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A connected graph of numbered nodes, each with its ports numbered from 0. On a ring every node has the ports
 * {@link #BACK} and {@link #NEXT}, all the same way round. Immutable.
 */
public final class Network {
    public static final int BACK = 0;
    public static final int NEXT = 1;

    /** The ends of node n's links are numbered from {@code firstEnd[n]}, in port order. */
    private final int[] firstEnd;

    private final int[] peers;
    private final int[] peerPorts;
    private final int[] order;
    private final boolean ring;

    private Network(int size, int[] ends) {
        firstEnd = new int[size + 1];
        for (int end : ends) firstEnd[end + 1]++;
        for (int node = 0; node < size; node++) firstEnd[node + 1] += firstEnd[node];
        peers = new int[ends.length];
        peerPorts = new int[ends.length];
        int[] used = new int[size];
        for (int i = 0; i < ends.length; i += 2) {
            if (ends[i] == ends[i + 1])
                throw new UnsuitableException("a link joins node " + ends[i] + " to itself; remove it");
            join(ends[i], used[ends[i]]++, ends[i + 1], used[ends[i + 1]]++);
        }
        if (Arrays.stream(distances(0)).anyMatch(distance -> distance < 0)) {
            throw new UnsuitableException("the network is not connected; an election needs one piece");
        }
        order = IntStream.range(0, size).toArray();
        ring = Arrays.stream(used).allMatch(ports -> ports == 2);
        if (ring) orient();
    }

    /** Link i joins the nodes {@code ends[2i]} and {@code ends[2i + 1]}. A ring runs the way of node 0's first link. */
    public static Network of(int size, int[] ends) {
        return new Network(size, ends);
    }

    public static Network ring(int size) {
        return of(
                size,
                IntStream.range(0, 2 * size).map(end -> (end + 1) / 2 % size).toArray());
    }

    /** Port p of node n leads to node n + p + 1, so that the network looks the same from every node. */
    public static Network complete(int size) {
        IntFunction<IntStream> linksFrom = a -> IntStream.range(a + 1, size).flatMap(b -> IntStream.of(a, b));
        Network network = of(size, IntStream.range(0, size).flatMap(linksFrom).toArray());
        for (int node = 0; node < size && !network.ring; node++) {
            for (int port = 0; port < size - 1; port++)
                network.join(node, port, (node + port + 1) % size, size - 2 - port);
        }
        return network;
    }

    private void join(int a, int portOfA, int b, int portOfB) {
        peers[end(a, portOfA)] = b;
        peerPorts[end(a, portOfA)] = portOfB;
        peers[end(b, portOfB)] = a;
        peerPorts[end(b, portOfB)] = portOfA;
    }

    private void orient() {
        for (int place = 1, port = 0; place < size(); place++) {
            order[place] = peer(order[place - 1], port);
            port = 1 - peerPort(order[place - 1], port);
        }
        for (int place = 0; place < size(); place++) join(order[place], NEXT, order[(place + 1) % size()], BACK);
    }

    public int size() {
        return firstEnd.length - 1;
    }

    public int edges() {
        return peers.length / 2;
    }

    public int ports(int node) {
        return firstEnd[node + 1] - firstEnd[node];
    }

    /** A number below twice {@link #edges} for each port of each node. */
    public int end(int node, int port) {
        return firstEnd[node] + port;
    }

    public int peer(int node, int port) {
        return peers[end(node, port)];
    }

    public int peerPort(int node, int port) {
        return peerPorts[end(node, port)];
    }

    /** The node at a place: on a ring, so many hops on from node 0; elsewhere, the node of that number. */
    public int nodeAt(int place) {
        return order[place];
    }

    public boolean isRing() {
        return ring;
    }

    public boolean isTree() {
        return edges() == size() - 1;
    }

    /** Whether each two nodes share exactly one link. */
    public boolean isComplete() {
        IntFunction<IntStream> neighbours = node -> Arrays.stream(peers, firstEnd[node], firstEnd[node + 1]);
        IntPredicate meetsAll = node -> neighbours.apply(node).distinct().count() == size() - 1;
        return edges() == (long) size() * (size() - 1) / 2
                && IntStream.range(0, size()).allMatch(meetsAll);
    }

    /** Whether each port leads to the same node in both. */
    public boolean isWiredAs(Network other) {
        return Arrays.equals(firstEnd, other.firstEnd) && Arrays.equals(peers, other.peers);
    }

    /** The most hops between two nodes. */
    public int diameter() {
        if (ring) return size() / 2;
        if (size() > 1 && isComplete()) return 1;
        // Each search bounds every node's eccentricity, so most nodes need no search of their own (Takes and Kosters).
        int[] low = new int[size()];
        int[] high = new int[size()];
        Arrays.fill(high, size());
        int diameter = 0;
        boolean central = false;
        for (int from = 0; from >= 0; central = !central) {
            int[] distances = distances(from);
            int eccentricity = Arrays.stream(distances).max().orElseThrow();
            diameter = Math.max(diameter, eccentricity);
            from = -1;
            boolean open = false;
            for (int node = 0; node < size(); node++) {
                low[node] = Math.max(low[node], Math.max(distances[node], eccentricity - distances[node]));
                high[node] = Math.min(high[node], eccentricity + distances[node]);
                open |= high[node] > diameter;
                boolean candidate = central ? low[node] < high[node] : high[node] > diameter;
                if (candidate && (from < 0 || (central ? low[node] < low[from] : high[node] > high[from]))) from = node;
            }
            if (!open) break;
            if (from < 0) return Arrays.stream(high).max().orElseThrow();
        }
        return diameter;
    }

    /** Hops from one node to each, or -1. */
    public int[] distances(int from) {
        int[] distances = new int[size()];
        int[] queue = new int[size()];
        Arrays.fill(distances, -1);
        distances[from] = 0;
        queue[0] = from;
        for (int head = 0, tail = 1; head < tail; head++) {
            for (int end = firstEnd[queue[head]]; end < firstEnd[queue[head] + 1]; end++) {
                if (distances[peers[end]] >= 0) continue;
                distances[peers[end]] = distances[queue[head]] + 1;
                queue[tail++] = peers[end];
            }
        }
        return distances;
    }
}
