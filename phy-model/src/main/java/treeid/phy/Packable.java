package treeid.phy;

import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/**
 * A {@link Phy} whose state can be saved as words and restored, in the same object or in another with
 * the same settings. It is optional: one that lacks it runs all the same.
 *
 * <p>Timers are stored relative to the given tick, so two states that differ only by a shift in time give equal words.
 */
public interface Packable {
    /** Writes the state as it is after the edge at {@code tick}. */
    void pack(long tick, LongConsumer words);

    /** Reads what {@link #pack} wrote, and takes it for the state after the edge at {@code tick}. */
    void unpack(long tick, LongSupplier words);
}
