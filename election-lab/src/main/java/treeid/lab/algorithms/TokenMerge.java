package treeid.lab.algorithms;

import static treeid.lab.Network.BACK;
import static treeid.lab.Network.NEXT;

import java.util.Arrays;
import treeid.lab.Algorithm;
import treeid.lab.Profile;
import treeid.lab.population.Agents;
import treeid.lab.population.Population;
import treeid.lab.population.Rules;

/** Ref: Israeli and Jalfon, 1990; Duchon, Hanusse and Tixeuil, 2004. Tokens walk at random, and merge where they meet. */
enum TokenMerge implements Rules {
    STAY_OR_FORWARD,
    LEFT_OR_RIGHT,
    ONE_LEFT_OR_RIGHT;

    private static final Profile PROFILE = Profile.of("token-merge", Profile.Needs.RING)
            .assuming("one-way synchronous ring of unknown size, anonymous nodes, at least one token")
            .costing("2(N^2-1)/3 steps, counted as messages, from a token on every node until one is left")
            .inTheory("2(N^2-1)/3", setup -> 2 * (Math.pow(setup.size(), 2) - 1) / 3);

    static final Algorithm ALGORITHM = new Population(PROFILE, setup -> STAY_OR_FORWARD);
    static final Algorithm TWO_WAY = new Population(
            PROFILE.asVariant("two-way")
                    .assuming("two-way synchronous ring of unknown size, anonymous nodes, at least one token")
                    .inTheory(
                            "2(N^2-1)/3, N odd",
                            setup -> setup.size() % 2 == 0 ? Double.NaN : 2 * (Math.pow(setup.size(), 2) - 1) / 3)
                    .brokenBy("every token moves in every step, so on an even ring neighbours never meet"),
            setup -> LEFT_OR_RIGHT);
    static final Algorithm ONE_AT_A_TIME = new Population(
            PROFILE.asVariant("one-at-a-time")
                    .assuming("two-way ring of unknown size, anonymous nodes, at least one token, a random one moving")
                    .costing("N(N-1)/2 steps, counted as messages, from a token on every node until one is left")
                    .inTheory("N(N-1)/2", setup -> setup.size() * (setup.size() - 1.0) / 2),
            setup -> ONE_LEFT_OR_RIGHT);

    @Override
    public void step(Agents agents) {
        int[] tokens = agents.leadingNodes();
        int[] movers = this == ONE_LEFT_OR_RIGHT ? new int[] {tokens[agents.draw(tokens.length) - 1]} : tokens;
        Arrays.stream(movers).forEach(node -> agents.set(node, 0));
        for (int node : movers) {
            int otherwise = this == STAY_OR_FORWARD ? node : agents.network().peer(node, BACK);
            agents.set(agents.draw(2) == 1 ? agents.network().peer(node, NEXT) : otherwise, 1);
        }
    }

    @Override
    public String describe(int state) {
        return leads(state) ? "token" : "no token";
    }

    @Override
    public boolean roams() {
        return true;
    }
}
