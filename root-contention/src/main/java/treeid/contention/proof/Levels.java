package treeid.contention.proof;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import treeid.phy.Tx;

/** A line state for each port of a node. Immutable. */
record Levels(List<Tx> states) {
    static Levels idle(int portCount) {
        return new Levels(Collections.nCopies(portCount, Tx.IDLE));
    }

    Tx at(int port) {
        return states.get(port);
    }

    Levels with(int port, Tx state) {
        if (at(port) == state) return this;
        List<Tx> changed = new ArrayList<>(states);
        changed.set(port, state);
        return new Levels(List.copyOf(changed));
    }

    Levels swapped(int one, int other) {
        return with(one, at(other)).with(other, at(one));
    }
}
