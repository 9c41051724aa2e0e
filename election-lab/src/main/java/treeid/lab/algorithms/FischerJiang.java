package treeid.lab.algorithms;

import static treeid.lab.Network.NEXT;

import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.Setup;
import treeid.lab.UnsuitableException;
import treeid.lab.population.Agents;
import treeid.lab.population.Pairwise;
import treeid.lab.population.Population;

/** Ref: Fischer and Jiang, 2006. An oracle tells of a lack of leaders, and leaders remove each other. */
final class FischerJiang {
    static final String COSTS = "meetings, counted as messages, from a random start to the first stable state";

    private static final Profile PROFILE = Profile.of("fischer-jiang", Profile.Needs.RING_OR_COMPLETE)
            .assuming(
                    "one-way ring or complete network (3 nodes count as a ring), anonymous agents in any state that meet"
                            + " at random, an oracle for whether a leader exists")
            .costing(COSTS + "; (N-1)^2 from all leaders on a complete network");

    static final Algorithm ALGORITHM = new Population(PROFILE, setup -> rules(setup, true));
    static final Algorithm NO_ORACLE = new Population(
            PROFILE.asVariant("no-oracle")
                    .brokenBy("the oracle always says that there is a leader, so none is ever made"),
            setup -> rules(setup, false));

    private FischerJiang() {}

    private static Pairwise rules(Setup setup, boolean oracle) {
        return onRing(setup) ? new Ring(oracle) : new Complete(oracle);
    }

    static boolean onRing(Setup setup) {
        if (setup.network().isRing() && setup.size() < 3)
            throw new UnsuitableException("bullets and shields need a ring of at least 3 nodes; for 2, use complete:2");
        return setup.network().isRing();
    }

    record Complete(boolean oracle) implements Pairwise {
        @Override
        public Pair meet(int first, int second, boolean someLeader) {
            if (oracle && !someLeader) return new Pair(1, second);
            return new Pair(first, leads(first) ? 0 : second);
        }

        @Override
        public String describe(int state) {
            return leads(state) ? "leader" : "follower";
        }
    }

    /** Bullets fly backwards and remove leaders; shields move forwards and absorb bullets. Higher bits are left alone. */
    record Ring(boolean oracle) implements Pairwise {
        private static final int LEADER = 1;
        private static final int BULLET = 2;
        private static final int SHIELD = 4;
        static final int ALL = LEADER | BULLET | SHIELD;

        @Override
        public Pair meet(int first, int second, boolean someLeader) {
            if (oracle && !someLeader) return new Pair(first | ALL, second);
            int fired = leads(first) ? first | BULLET : first;
            if ((first & SHIELD) != 0) return new Pair(fired & ~SHIELD, (second | SHIELD) & ~BULLET);
            if ((second & BULLET) != 0) return new Pair((first | BULLET) & ~LEADER, second & ~BULLET);
            return new Pair(fired, second);
        }

        @Override
        public int states() {
            return ALL + 1;
        }

        @Override
        public boolean leads(int state) {
            return (state & LEADER) != 0;
        }

        @Override
        public String describe(int state) {
            return (leads(state) ? "leader" : "follower")
                    + ((state & BULLET) != 0 ? ", bullet" : "")
                    + ((state & SHIELD) != 0 ? ", shield" : "");
        }

        /** The leader is safe if a shield stands between it and every bullet. */
        @Override
        public boolean settled(Agents agents) {
            int node = agents.leadingNodes()[0];
            while ((agents.get(node) & SHIELD) == 0) {
                node = agents.network().peer(node, NEXT);
                if (leads(agents.get(node)) || (agents.get(node) & BULLET) != 0) return false;
            }
            return true;
        }
    }
}
