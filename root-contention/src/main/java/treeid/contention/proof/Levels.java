package treeid.contention.proof;

import treeid.phy.Tx;

/** A line state for each port of a node, in four bits each: the first 16 ports in one word, and the rest in another. */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this class.
record Levels(int portCount, long low, long high) {
    private static final Tx[] STATES = Tx.values();
    private static final int BITS = 4;
    private static final int PORTS_IN_A_WORD = Long.SIZE / BITS;

    static Levels idle(int portCount) {
        return new Levels(portCount, 0, 0);
    }

    Tx at(int port) {
        return STATES[
                (int) ((port < PORTS_IN_A_WORD ? low : high) >>> (port % PORTS_IN_A_WORD * BITS)) & ((1 << BITS) - 1)];
    }

    Levels with(int port, Tx state) {
        long flip = (long) (at(port).ordinal() ^ state.ordinal()) << (port % PORTS_IN_A_WORD * BITS);
        return port < PORTS_IN_A_WORD
                ? new Levels(portCount, low ^ flip, high)
                : new Levels(portCount, low, high ^ flip);
    }

    Levels swapped(int one, int other) {
        return with(one, at(other)).with(other, at(one));
    }

    /** The set of ports on which the two differ. */
    int differing(Levels other) {
        int ports = 0;
        for (int port = 0; port < portCount; port++) {
            if (at(port) != other.at(port)) ports |= 1 << port;
        }
        return ports;
    }
}
