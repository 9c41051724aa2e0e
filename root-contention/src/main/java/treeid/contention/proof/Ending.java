package treeid.contention.proof;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import treeid.phy.bus.Link;
import treeid.tree.diagnosis.BusGraph;

/** How a bus stands, in the terms of the properties. The checker and the emulator are read into the same form. */
record Ending(ProofSetup setup, List<PhyImage.Shown> nodes) {
    static Ending of(ProofSetup setup, NodeTable.Cell[] cells) {
        return new Ending(
                setup, Stream.of(cells).map(cell -> cell.phy().shown()).toList());
    }

    List<Integer> roots() {
        Stream<Integer> all = IntStream.range(0, nodes.size()).boxed();
        return all.filter(node -> nodes.get(node).claimsRoot()).toList();
    }

    boolean allInS0() {
        return nodes.stream().allMatch(node -> node.state().followsTreeIdentify());
    }

    /** A cable that is not a parent's at one end and a child's at the other. */
    Optional<Link> disputedCable() {
        return setup.bus().cables().stream()
                .filter(cable -> !leadsToParent(cable) && !leadsToParent(cable.reversed()))
                .findFirst();
    }

    private boolean leadsToParent(Link link) {
        return (nodes.get(link.node()).parents() >>> link.port() & 1) != 0
                && (nodes.get(link.peer()).children() >>> link.peerPort() & 1) != 0;
    }

    BitSet timedOut() {
        BitSet flagged = new BitSet();
        for (int node = 0; node < nodes.size(); node++)
            flagged.set(node, nodes.get(node).loop());
        return flagged;
    }

    BitSet falseAlarms() {
        BitSet flagged = timedOut();
        if (!flagged.isEmpty()) flagged.andNot(BusGraph.loopNodes(setup.bus()));
        return flagged;
    }

    BitSet missedAlarms() {
        BitSet missed = BusGraph.loopNodes(setup.bus());
        missed.andNot(timedOut());
        return missed;
    }

    /** Whether a run that ends like this breaks a property. One that never ends is another matter. */
    boolean breaks(Property property) {
        int roots = roots().size();
        return switch (property) {
            case ONE_ROOT -> roots > 1 || (allInS0() && roots == 0);
            case PARENTS_AGREE -> allInS0() && disputedCable().isPresent();
            case NEVER_STUCK -> !allInS0() && roots <= 1;
            case ELECTS_WITH_PROBABILITY_1 ->
                !allInS0() || roots != 1 || disputedCable().isPresent();
            case LOOP_FOUND -> !missedAlarms().isEmpty();
            case NO_FALSE_LOOP -> !falseAlarms().isEmpty();
        };
    }
}
