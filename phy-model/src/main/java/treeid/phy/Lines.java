package treeid.phy;

import java.util.List;
import java.util.function.IntFunction;

/** A line state on each port of a node, as sets of ports with bit <i>n</i> for port <i>n</i>. */
public record Lines(int tpaZero, int tpaOne, int tpbZero, int tpbOne) {
    public static final Lines IDLE = new Lines(0, 0, 0, 0);

    private static final List<Level> LEVELS = List.of(Level.Z, Level.ZERO, Level.ONE);

    /** With a state for each of some ports, and idle on the others. */
    public static Lines of(int ports, IntFunction<Tx> state) {
        Lines lines = IDLE;
        for (int rest = ports; rest != 0; rest &= rest - 1)
            lines = lines.with(Integer.lowestOneBit(rest), state.apply(Integer.numberOfTrailingZeros(rest)));
        return lines;
    }

    /** What a node's connected ports hear. */
    public static Lines heardAt(Ports ports) {
        return of(ports.connected(), ports::heard);
    }

    /** With another state on a set of ports. */
    public Lines with(int ports, Tx state) {
        return new Lines(
                set(tpaZero, ports, state.tpa() == Level.ZERO),
                set(tpaOne, ports, state.tpa() == Level.ONE),
                set(tpbZero, ports, state.tpb() == Level.ZERO),
                set(tpbOne, ports, state.tpb() == Level.ONE));
    }

    public Tx at(int port) {
        return Tx.of(level(tpaZero, tpaOne, port), level(tpbZero, tpbOne, port));
    }

    public Lines swapped(int one, int other) {
        return with(1 << one, at(other)).with(1 << other, at(one));
    }

    /** The ports on which the two differ. */
    public int differing(Lines other) {
        int onTpa = (tpaZero ^ other.tpaZero) | (tpaOne ^ other.tpaOne);
        return onTpa | (tpbZero ^ other.tpbZero) | (tpbOne ^ other.tpbOne);
    }

    public int having(Tx state) {
        return ~differing(IDLE.with(-1, state));
    }

    /** The ports that sense a state, if these are their drives and the others their peers'. The cable crosses the pairs. */
    public int sensing(Rx state, Lines peers) {
        int a = tpaOne | peers.tpbOne;
        int b = tpbOne | peers.tpaOne;
        return new Lines((tpaZero | peers.tpbZero) & ~a, a, (tpbZero | peers.tpaZero) & ~b, b)
                .having(Tx.of(state.tpa(), state.tpb()));
    }

    private static int set(int bits, int ports, boolean on) {
        return on ? bits | ports : bits & ~ports;
    }

    private static Level level(int zero, int one, int port) {
        return LEVELS.get(((zero >>> port) & 1) + 2 * ((one >>> port) & 1));
    }
}
