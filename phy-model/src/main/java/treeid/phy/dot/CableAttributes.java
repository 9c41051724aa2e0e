package treeid.phy.dot;

import java.util.OptionalInt;

/**
 * A cable's attributes. Its ports stand apart, because they belong to its ends and turn round with it.
 *
 * @param key Graphviz's name for one of several cables between two nodes, or empty
 */
record CableAttributes(OptionalInt tailPort, OptionalInt headPort, String key, AttributeList others) {
    static final CableAttributes NONE = ofPorts(OptionalInt.empty(), OptionalInt.empty());

    static CableAttributes ofPorts(OptionalInt tailPort, OptionalInt headPort) {
        return new CableAttributes(tailPort, headPort, "", AttributeList.NONE);
    }

    CableAttributes with(CableAttributes later) {
        return new CableAttributes(
                later.tailPort.isPresent() ? later.tailPort : tailPort,
                later.headPort.isPresent() ? later.headPort : headPort,
                later.key,
                others.with(later.others));
    }

    CableAttributes reversed() {
        return new CableAttributes(headPort, tailPort, key, others);
    }
}
