package treeid.check;

import java.util.function.IntConsumer;

/** A breadth-first search, so no state is numbered before one that is nearer the start. */
final class Explorer implements Model.Moves {
    private static final int REPORT_EVERY = 1 << 14;

    private final StateStore states = new StateStore();
    private final Ints firstChoice = new Ints();
    private final Ints firstBranch = new Ints();
    private final Ints targets = new Ints();
    private final ByteList labels = new ByteList();
    private final ByteList probabilities = new ByteList();

    StateSpace explore(Model model, int maxStates, IntConsumer progress) {
        states.intern(model.initial());
        int expanded = 0;
        while (expanded < states.size() && states.size() <= maxStates) {
            firstChoice.add(firstBranch.size());
            model.expand(states.get(expanded), this);
            requireBranch();
            if (++expanded % REPORT_EVERY == 0) progress.accept(states.size());
        }
        states.seal();
        while (firstChoice.size() <= states.size()) firstChoice.add(firstBranch.size());
        firstBranch.add(targets.size());
        Graph graph = new Graph(firstChoice.drain(), firstBranch.drain(), targets.drain(), labels, probabilities);
        return new StateSpace(states, graph, expanded);
    }

    @Override
    public void choice(int label) {
        requireBranch();
        firstBranch.add(targets.size());
        labels.add(label);
    }

    @Override
    public void branch(int probability, long[] state) {
        if (firstChoice.last() == firstBranch.size()) throw new IllegalStateException("a branch outside any choice");
        targets.add(states.intern(state));
        probabilities.add(probability);
    }

    private void requireBranch() {
        if (firstBranch.size() > 0 && firstBranch.last() == targets.size())
            throw new IllegalStateException("a choice without a branch");
    }
}
