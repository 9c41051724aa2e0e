package treeid.phy;

import treeid.support.InputException;

/**
 * What a setting allows: one value, which is a range by itself, or every value between two, of which each trial draws one.
 *
 * <pre>{@code ValueRange.of(Length.parse("1m"), Length.parse("3m"))}</pre>
 */
public sealed interface ValueRange<V extends Comparable<V> & ValueRange<V>> permits Length, Time, ValueRange.Between {
    V least();

    V greatest();

    /** This class compares, since linking a record's equals slows a short run. */
    default boolean isExact() {
        return least().compareTo(greatest()) == 0;
    }

    /** Both ends are included. */
    static <V extends Comparable<V> & ValueRange<V>> ValueRange<V> of(V least, V greatest) {
        return least.compareTo(greatest) == 0 ? least : new Between<>(least, greatest);
    }

    /** A range of more than one value. */
    record Between<V extends Comparable<V> & ValueRange<V>>(V least, V greatest) implements ValueRange<V> {
        public Between {
            if (least.compareTo(greatest) >= 0)
                throw new InputException(
                        "a range from " + least + " to " + greatest + " does not rise; write LEAST..GREATEST");
        }

        @Override
        public String toString() {
            return least + " to " + greatest;
        }
    }
}
