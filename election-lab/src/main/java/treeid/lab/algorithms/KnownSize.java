package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.population.Agents;
import treeid.lab.population.Pairwise;
import treeid.lab.population.Population;

/** Agents that know their number need no oracle to notice that there is no leader. */
final class KnownSize {
    static final Algorithm ALGORITHM = new Population(
            Profile.of("known-size", Profile.Needs.RING_OR_COMPLETE)
                    .assuming(
                            "one-way ring or complete network (3 nodes count as a ring) of known size, anonymous agents"
                                    + " in any state that meet at random")
                    .costing(FischerJiang.COSTS),
            setup -> FischerJiang.onRing(setup) ? new Ring(setup.size()) : new Complete(setup.size()));

    private KnownSize() {}

    /** Ref: Cai, Izumi and Wada, 2012. Of two agents with the same number, one takes the next; 0 leads. */
    record Complete(int states) implements Pairwise {
        @Override
        public Pair meet(int first, int second, boolean someLeader) {
            return new Pair(first, first == second ? (second + 1) % states : second);
        }

        @Override
        public boolean leads(int state) {
            return state == 0;
        }

        @Override
        public String describe(int state) {
            return "number " + state;
        }

        /** Nobody wraps round to 0 if there is room for all at or above their present numbers. */
        @Override
        public boolean settled(Agents agents) {
            int[] holders = new int[states];
            for (int node = 0; node < agents.network().size(); node++) holders[agents.get(node)]++;
            int surplus = 0;
            for (int count : holders) surplus = Math.max(0, surplus + count - 1);
            return surplus == 0;
        }
    }

    /** Fischer and Jiang's three bits, and above them the distance from a leader; whoever finds it too great becomes one. */
    record Ring(int bound) implements Pairwise {
        private static final FischerJiang.Ring BITS = new FischerJiang.Ring(false);
        private static final int HOP = BITS.states();

        @Override
        public Pair meet(int first, int second, boolean someLeader) {
            int distance = leads(second) ? 0 : 1 + (leads(first) ? 0 : first / HOP);
            return BITS.meet(first, distance >= bound ? FischerJiang.Ring.ALL : distance * HOP + second % HOP, true);
        }

        @Override
        public int states() {
            return HOP * bound;
        }

        @Override
        public boolean leads(int state) {
            return BITS.leads(state);
        }

        @Override
        public String describe(int state) {
            return BITS.describe(state) + ", distance " + state / HOP;
        }

        /** The leader is safe, and no distance can grow to the bound before it gets back there. */
        @Override
        public boolean settled(Agents agents) {
            int node = agents.leadingNodes()[0];
            for (int ahead = agents.network().size() - 1; ahead > 0; ahead--) {
                if ((leads(agents.get(node)) ? 0 : agents.get(node) / HOP) + ahead >= bound) return false;
                node = agents.network().peer(node, NEXT);
            }
            return BITS.settled(agents);
        }
    }
}
