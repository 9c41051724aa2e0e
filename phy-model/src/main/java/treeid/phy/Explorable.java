package treeid.phy;

/**
 * A {@link Phy} that can be checked in every timing, as {@code treeid analyze BUS} checks the standard one. The checker
 * unpacks a state, runs one edge and packs the result. So the PHY must promise that:
 *
 * <ul>
 *   <li>its words hold all that decides its later steps, and the tick's own number decides nothing;
 *   <li>it takes all its randomness from the back-off rule that it was built with, and asks that at most once in an edge;
 *   <li>whether its node is an initiator matters only until it leaves A0.
 * </ul>
 */
public interface Explorable extends Phy, Packable {
    /** Clears what no longer affects reset or tree identify, so that states which differ only in that are one. */
    default void forgetUnused() {}

    /**
     * Exchanges all that it holds about two ports, and says whether it has. A PHY that does so promises to treat its
     * ports alike in reset and tree identify; the checker then takes equal leaves to be interchangeable.
     */
    default boolean swapPorts(int one, int other) {
        return false;
    }
}
