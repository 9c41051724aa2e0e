package treeid.phy;

import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sets of ports, with bit <i>n</i> for port <i>n</i>. */
public final class PortSets {
    private PortSets() {}

    public static IntStream each(int ports) {
        return IntStream.iterate(ports, rest -> rest != 0, rest -> rest & (rest - 1))
                .map(Integer::numberOfTrailingZeros);
    }

    /** Those of some ports that pass a test. */
    public static int where(int ports, IntPredicate test) {
        return each(ports).filter(test).map(port -> 1 << port).sum();
    }

    public static OptionalInt first(int ports) {
        return each(ports).findFirst();
    }

    /** Such as {@code 0-3,7}. */
    public static String ranges(int ports) {
        return each(ports & ~(ports << 1))
                .mapToObj(low -> {
                    int high = low + Integer.numberOfTrailingZeros(~(ports >>> low)) - 1;
                    return low == high ? String.valueOf(low) : low + "-" + high;
                })
                .collect(Collectors.joining(","));
    }

    /** Such as {@code port 2} or {@code ports 0-3,7}. */
    public static String words(int ports) {
        return ports == 0 ? "no port" : (Integer.bitCount(ports) == 1 ? "port " : "ports ") + ranges(ports);
    }
}
