package treeid.lab.protocol;

import java.util.ArrayList;
import java.util.List;
import treeid.lab.Move;
import treeid.lab.search.DrawEnumerator;
import treeid.lab.search.RandomSource;

/** One way in which a check starts every node. Identities that the setup leaves open, and ranks, are dealt like cards. */
record Deal<S, M>(View<S, M> view, List<Move> moves) {
    static <S, M> Deal<S, M> of(ProtocolInstance<S, M> instance, RandomSource source) {
        int size = instance.network().size();
        List<Integer> ranks = new ArrayList<>();
        for (int rank = 1; rank <= size; rank++) ranks.add(rank);
        List<Integer> unused = new ArrayList<>(ranks);
        List<Integer> given = instance.setup().identities();
        Simulator<S, M> simulator = new Simulator<>(instance, source, null);
        List<Move> moves = new ArrayList<>();
        for (int node = 0; node < size; node++) {
            int identity = given.isEmpty() ? 0 : given.get(node);
            if (given.isEmpty() && instance.identified()) identity = instance.identity(pick(unused, source));
            moves.add(simulator.startMove(identity, () -> instance.identity(pick(ranks, source))));
        }
        return new Deal<>(simulator, moves);
    }

    /** The deal that comes at an index when they are enumerated. */
    static <S, M> Deal<S, M> at(ProtocolInstance<S, M> instance, int index) {
        DrawEnumerator source = new DrawEnumerator();
        Deal<S, M> deal = of(instance, source);
        for (int passed = 0; passed < index && source.next(); passed++) deal = of(instance, source);
        return deal;
    }

    private static int pick(List<Integer> cards, RandomSource source) {
        return cards.remove(source.draw(cards.size()) - 1);
    }
}
