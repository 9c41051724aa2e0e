package treeid.phy.dot;

import java.util.OptionalInt;
import treeid.phy.bus.Cable;

/** A cable's attributes. Its ports stand apart, because they belong to its ends and turn round with it. */
record CableAttributes(OptionalInt tailPort, OptionalInt headPort, AttributeList<Cable.Builder> others) {
    static final CableAttributes NONE =
            new CableAttributes(OptionalInt.empty(), OptionalInt.empty(), AttributeList.none());

    CableAttributes with(CableAttributes later) {
        return new CableAttributes(
                later.tailPort.isPresent() ? later.tailPort : tailPort,
                later.headPort.isPresent() ? later.headPort : headPort,
                others.with(later.others));
    }

    CableAttributes reversed() {
        return new CableAttributes(headPort, tailPort, others);
    }
}
