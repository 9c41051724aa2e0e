package treeid.tree;

import static treeid.support.InputException.quote;

import java.util.List;
import java.util.Optional;
import treeid.phy.Time;
import treeid.support.InputException;

/**
 * The bus from power-up, a plug event or a reset that a node asks for, until the next.
 *
 * @param cause in words, such as "unplug hub:1 -- disk:0"
 * @param parts each separate part as a bus of its own, the largest first; one that the event did not touch keeps its election
 * @param reset how it went in the largest part that was reset
 * @param partResets how the latest reset went in each of the parts
 * @param doubledAfter how long after its first half the second half of a doubled reset began
 * @param notes what the nodes' software did in it and why, a sentence each, without a full stop
 */
public record Generation(
        Time start,
        String cause,
        List<Election> parts,
        ResetKind reset,
        List<ResetKind> partResets,
        Optional<Time> doubledAfter,
        List<String> notes) {
    static Generation ofPowerUp(Election only) {
        ResetKind reset = ResetKind.LONG;
        return new Generation(
                new Time(0), "power-up", List.of(only), reset, List.of(reset), Optional.empty(), List.of());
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
        return parts.stream()
                .filter(part -> part.bus().topology().has(node))
                .findFirst()
                .orElseThrow(() -> new InputException("the bus has no node " + quote(node)));
    }
}
