package treeid.phy.bus;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.Time;

/** A node as a topology describes it. Each setting that it has of its own overrides the bus's. Immutable. */
public final class Node {
    /** A hundred times the standard's tolerance. */
    public static final int MAX_PPM = 10_000;

    private final Builder values;

    private Node(Builder values) {
        this.values = values;
    }

    public static Builder named(String name) {
        return new Builder(name);
    }

    public Builder toBuilder() {
        return values.copy();
    }

    public String name() {
        return values.name;
    }

    public Location location() {
        return values.location;
    }

    /** Whether it starts the reset, unless the settings name initiators. */
    public boolean initiator() {
        return values.initiator;
    }

    public Chip chip() {
        return values.chip;
    }

    public boolean forceRoot() {
        return values.forceRoot;
    }

    /** The chance of the short wait. */
    public OptionalDouble pFast() {
        return values.pFast;
    }

    public Optional<Time> forceRootTimeout() {
        return Optional.ofNullable(values.forceRootTimeout);
    }

    public Optional<Edition> edition() {
        return Optional.ofNullable(values.edition);
    }

    /** ROOT_CONTEND_FAST. */
    public Optional<Time> fast() {
        return Optional.ofNullable(values.fast);
    }

    /** ROOT_CONTEND_SLOW. */
    public Optional<Time> slow() {
        return Optional.ofNullable(values.slow);
    }

    public Optional<BackoffRule> backoff() {
        return Optional.ofNullable(values.backoff);
    }

    public Optional<Time> configTimeout() {
        return Optional.ofNullable(values.configTimeout);
    }

    /** See {@link BusSettings#syncTicks}. */
    public OptionalInt syncTicks() {
        return values.syncTicks;
    }

    /** The fixed error of its clock's frequency, in parts per million. A positive one is a fast clock. */
    public OptionalDouble ppm() {
        return values.ppm;
    }

    /** The fixed time of its clock's first edge. */
    public Optional<Time> phase() {
        return Optional.ofNullable(values.phase);
    }

    public Software software() {
        return values.software;
    }

    /** Whether its PHY takes the second half of a doubled reset for a further reset, and so forgets its gap count. */
    public boolean countsDoubledReset() {
        return values.countsDoubledReset;
    }

    /** Collects a node's properties. Times for timers are rounded to ticks. */
    public static final class Builder {
        private final String name;
        private Location location = Location.UNKNOWN;
        private boolean forceRoot;
        private boolean initiator;
        private Chip chip = Chip.DEFAULT;
        private OptionalDouble pFast = OptionalDouble.empty();
        private @Nullable Time forceRootTimeout;
        private @Nullable Edition edition;
        private @Nullable Time fast;
        private @Nullable Time slow;
        private @Nullable BackoffRule backoff;
        private @Nullable Time configTimeout;
        private OptionalInt syncTicks = OptionalInt.empty();
        private OptionalDouble ppm = OptionalDouble.empty();
        private @Nullable Time phase;
        private Software software = Software.NONE;
        private boolean countsDoubledReset;

        private Builder(String name) {
            this.name = name;
        }

        public Builder location(Location value) {
            location = value;
            return this;
        }

        public Builder forceRoot(boolean value) {
            forceRoot = value;
            return this;
        }

        public Builder initiator(boolean value) {
            initiator = value;
            return this;
        }

        public Builder chip(Chip value) {
            chip = value;
            return this;
        }

        public Builder pFast(double value) {
            pFast = OptionalDouble.of(BusSettings.checkedChance(value));
            return this;
        }

        public Builder forceRootTimeout(Time value) {
            forceRootTimeout = inWholeTicks(value);
            return this;
        }

        public Builder edition(Edition value) {
            edition = value;
            return this;
        }

        public Builder fast(Time value) {
            fast = inWholeTicks(value);
            return this;
        }

        public Builder slow(Time value) {
            slow = inWholeTicks(value);
            return this;
        }

        public Builder backoff(BackoffRule value) {
            backoff = value;
            return this;
        }

        public Builder configTimeout(Time value) {
            configTimeout = inWholeTicks(value);
            return this;
        }

        public Builder syncTicks(int value) {
            syncTicks = OptionalInt.of(BusSettings.checkedSyncTicks(value));
            return this;
        }

        public Builder ppm(double value) {
            if (!(Math.abs(value) <= MAX_PPM))
                throw new InputException("a clock may be off by at most " + MAX_PPM + " ppm, not " + value);
            ppm = OptionalDouble.of(value);
            return this;
        }

        public Builder phase(Time value) {
            if (value.femtos() >= Time.TICK_FS)
                throw new InputException("a phase lies within one tick; give less than "
                        + Time.ofTicks(1).exact() + ", not " + value.exact());
            phase = value;
            return this;
        }

        public Builder changeChip(UnaryOperator<Chip> change) {
            return chip(change.apply(chip));
        }

        public Builder changeSoftware(UnaryOperator<Software> change) {
            software = change.apply(software);
            return this;
        }

        public Builder countsDoubledReset(boolean value) {
            countsDoubledReset = value;
            return this;
        }

        public Node build() {
            return new Node(copy());
        }

        private static Time inWholeTicks(Time time) {
            return Time.ofTicks(BusSettings.timerTicks(time));
        }

        private Builder copy() {
            Builder copy = new Builder(name);
            copy.location = location;
            copy.forceRoot = forceRoot;
            copy.initiator = initiator;
            copy.chip = chip;
            copy.pFast = pFast;
            copy.forceRootTimeout = forceRootTimeout;
            copy.edition = edition;
            copy.fast = fast;
            copy.slow = slow;
            copy.backoff = backoff;
            copy.configTimeout = configTimeout;
            copy.syncTicks = syncTicks;
            copy.ppm = ppm;
            copy.phase = phase;
            copy.software = software;
            copy.countsDoubledReset = countsDoubledReset;

            return copy;
        }
    }
}
