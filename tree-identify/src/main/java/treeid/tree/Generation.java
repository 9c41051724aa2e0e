package treeid.tree;

import static treeid.phy.InputException.quote;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.phy.InputException;
import treeid.phy.Time;

/** The bus from power-up, a plug event or a reset that a node asks for, until the next. */
public final class Generation {
    private final Time start;
    private final String cause;
    private final List<Election> parts;
    private final Map<String, Election> partByNode = new HashMap<>();

    private final ResetKind reset;
    private final Optional<Time> doubledAfter;
    private final List<String> notes;

    Generation(
            Time start,
            String cause,
            List<Election> parts,
            ResetKind reset,
            Optional<Time> doubledAfter,
            List<String> notes) {
        this.reset = reset;
        this.doubledAfter = doubledAfter;
        this.notes = List.copyOf(notes);
        this.start = start;
        this.cause = cause;
        this.parts = List.copyOf(parts);
        for (Election part : parts) part.bus().nodes().forEach(node -> partByNode.put(node.name(), part));
    }

    public Time start() {
        return start;
    }

    /** In words, such as "unplug hub:1 -- disk:0". */
    public String cause() {
        return cause;
    }

    public ResetKind reset() {
        return reset;
    }

    /** How long after its first half the second half of a doubled reset began. */
    public Optional<Time> doubledAfter() {
        return doubledAfter;
    }

    /** What the nodes' software did in it and why, a sentence each, without a full stop. */
    public List<String> notes() {
        return notes;
    }

    /** Each separate part as a bus of its own, the largest first. One that the event did not touch keeps its election. */
    public List<Election> parts() {
        return parts;
    }

    /** The part that stands for the generation: the largest that has no root, or else the largest. */
    public Election election() {
        return parts.stream()
                .filter(part -> part.outcome() != Outcome.ELECTED)
                .findFirst()
                .orElse(parts.get(0));
    }

    /** The part that the named node is in. */
    public Election partOf(String node) {
        Election part = partByNode.get(node);
        if (part == null) throw new InputException("the bus has no node " + quote(node));
        return part;
    }
}
