package treeid.bench;

import io.jbotsim.core.Link;
import io.jbotsim.core.Message;
import io.jbotsim.core.Node;
import io.jbotsim.core.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import treeid.lab.Algorithm;
import treeid.lab.Network;
import treeid.lab.Schedule;
import treeid.lab.Setup;
import treeid.lab.algorithms.Catalogue;

/** Chang-Roberts on the same rings of 1,000 nodes, in the lab and in JBotSim, in turn. Building a ring is not timed. */
public final class AgainstJbotsim {
    private static final int SIZE = 1000;
    private static final int ROUNDS = 5;
    private static final long ROUND_NS = 1_000_000_000;

    /** Messages delivered, and the time that took. */
    private record Work(long messages, long tookNs) {}

    private AgainstJbotsim() {}

    public static void main(String[] args) {
        double[] ours = new double[ROUNDS];
        double[] theirs = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            List<Integer> identities =
                    new ArrayList<>(IntStream.rangeClosed(1, SIZE).boxed().toList());
            Collections.shuffle(identities, new Random(round));
            Setup.Builder ring = Setup.on(Network.ring(SIZE)).identities(identities);
            Setup setup = ring.schedule(Schedule.SYNCHRONOUS).build();
            if (inTheLab(setup).messages() != inJbotsim(identities).messages())
                throw new IllegalStateException("the two did different work");
            ours[round] = rate(() -> inTheLab(setup));
            theirs[round] = rate(() -> inJbotsim(identities));
        }
        Arrays.sort(ours);
        Arrays.sort(theirs);
        System.out.printf(
                Locale.ROOT,
                "chang-roberts, 1,000 nodes: treeid %,.0f messages/s, JBotSim %,.0f, ratio %.0f%n",
                ours[ROUNDS / 2],
                theirs[ROUNDS / 2],
                ours[ROUNDS / 2] / theirs[ROUNDS / 2]);
    }

    private static double rate(Supplier<Work> election) {
        long messages = 0;
        long tookNs = 0;
        while (tookNs < ROUND_NS) {
            Work work = election.get();
            messages += work.messages();
            tookNs += work.tookNs();
        }
        return messages * 1e9 / tookNs;
    }

    private static Work inTheLab(Setup setup) {
        Algorithm changRoberts = Catalogue.all().get(0);
        long startNs = System.nanoTime();
        return new Work(changRoberts.run(setup, 1, null).messages(), System.nanoTime() - startNs);
    }

    private static Work inJbotsim(List<Integer> identities) {
        Topology topology = new Topology();
        topology.disableWireless();
        List<RingNode> nodes = identities.stream().map(RingNode::new).toList();
        nodes.forEach(node -> topology.addNode(0, 0, node));
        for (int i = 0; i < SIZE; i++)
            topology.addLink(new Link(nodes.get(i), nodes.get((i + 1) % SIZE), Link.Orientation.DIRECTED));
        RingNode winner = nodes.get(identities.indexOf(1));

        // Its rounds are driven directly, without the pauses of its clock thread.
        long startNs = System.nanoTime();
        nodes.forEach(RingNode::begin);
        while (!winner.leads) topology.getScheduler().onClock(topology, List.of());
        return new Work(nodes.stream().mapToLong(node -> node.received).sum(), System.nanoTime() - startNs);
    }

    private static final class RingNode extends Node {
        private final int identity;
        private long received;
        private boolean leads;

        RingNode(int identity) {
            this.identity = identity;
        }

        void begin() {
            send(getOutNeighbors().get(0), new Message(identity));
        }

        @Override
        public void onMessage(Message message) {
            received++;
            int heard = (Integer) message.getContent();
            if (heard < identity) send(getOutNeighbors().get(0), new Message(heard));
            leads |= heard == identity;
        }
    }
}
