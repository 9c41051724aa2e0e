package treeid.phy.bus;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.Length;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.Timers;

/** Everything about a bus but its topology. Immutable; {@link #builder()} starts from the defaults. */
public final class BusSettings {
    public static final int MAX_SYNC_TICKS = 1000;
    private static final Time MAX_TIMER = Time.parse("1s");

    /** How the nodes' clocks relate. */
    public enum Clocks {
        /** Each trial draws every node's period, within 100 ppm of nominal, and its phase. */
        FREE,
        /** All have the nominal period and phase 0. */
        LOCKED
    }

    /** How the nodes' contention waits relate. */
    public enum Waits {
        /** All have the nominal waits. */
        NOMINAL,
        /** Each trial draws every node's waits from the edition's legal ranges. */
        SPREAD
    }

    /** Which engine runs the bus. Both give the same trace. */
    public enum Stepping {
        /** Runs a node only when an input changed or it asked to be run. */
        SKIPPING,
        /** Runs every edge of every clock. */
        EVERY_TICK
    }

    private final Builder values;

    private BusSettings(Builder values) {
        this.values = values;
    }

    public static BusSettings defaults() {
        return builder().build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        return values.copy();
    }

    public Edition edition() {
        return values.edition;
    }

    /** The chance of the short wait, for nodes that state none. */
    public double pFast() {
        return values.pFast;
    }

    /** The length of cables that state none. */
    public Length cable() {
        return values.cable;
    }

    /** ROOT_CONTEND_FAST, if it was set. It then holds for nodes of either edition, unless they have their own. */
    public Optional<Time> fast() {
        return Optional.ofNullable(values.fast);
    }

    /** ROOT_CONTEND_SLOW, if it was set; see {@link #fast}. */
    public Optional<Time> slow() {
        return Optional.ofNullable(values.slow);
    }

    /** The back-off rule of nodes that state none. */
    public BackoffRule backoff() {
        return values.backoff;
    }

    /** ROOT_CONTEND_FAST as set, or else the edition's nominal value. */
    public int fastTicks() {
        return values.fast == null ? edition().fastTicks() : (int) values.fast.toTicks();
    }

    /** ROOT_CONTEND_SLOW as set, or else the edition's nominal value. */
    public int slowTicks() {
        return values.slow == null ? edition().slowTicks() : (int) values.slow.toTicks();
    }

    /** The fast waits of a node with no settings of its own. A wait that was set is never spread. */
    public TickRange fastRange() {
        boolean spread = waits() == Waits.SPREAD && values.fast == null;
        return spread ? edition().legalFast() : new TickRange(fastTicks(), fastTicks());
    }

    /** The slow waits of a node with no settings of its own. A wait that was set is never spread. */
    public TickRange slowRange() {
        boolean spread = waits() == Waits.SPREAD && values.slow == null;
        return spread ? edition().legalSlow() : new TickRange(slowTicks(), slowTicks());
    }

    public int configTimeoutTicks() {
        return values.configTimeoutTicks;
    }

    public int forceRootTimeoutTicks() {
        return values.forceRootTimeoutTicks;
    }

    /** Nodes that get force_root, beside those whose topology sets it. */
    public List<String> forceRoots() {
        return values.forceRoots;
    }

    /** The nodes that start the reset. None means power-up, where all do. */
    public List<String> initiators() {
        return values.initiators;
    }

    public Clocks clocks() {
        return values.clocks;
    }

    public Waits waits() {
        return values.waits;
    }

    /** The ticks from the edge that samples a change to the edge at which the state machine sees it. */
    public int syncTicks() {
        return values.syncTicks;
    }

    public Time timeLimit() {
        return values.timeLimit;
    }

    public Stepping stepping() {
        return values.stepping;
    }

    static double checkedChance(double value) {
        if (value >= 0 && value <= 1) return value;
        throw new InputException(value + " is not a probability; give a number from 0 to 1");
    }

    static int checkedSyncTicks(int value) {
        if (value >= 0 && value <= MAX_SYNC_TICKS) return value;
        throw new InputException("a synchroniser takes 0 to " + MAX_SYNC_TICKS + " ticks, not " + value);
    }

    static int timerTicks(Time time) {
        if (time.toTicks() < 1 || time.compareTo(MAX_TIMER) > 0) {
            throw new InputException(
                    "a timer cannot count " + time + "; give from one tick (" + Time.ofTicks(1) + ") to " + MAX_TIMER);
        }
        return (int) time.toTicks();
    }

    /** Collects settings. Times for timers are rounded to ticks. */
    public static final class Builder {
        private Edition edition = Edition.IEEE_1394A;
        private double pFast = 0.5;
        private Length cable = Length.STANDARD;
        private @Nullable Time fast;
        private @Nullable Time slow;
        private BackoffRule backoff = BackoffRule.STANDARD;
        private int configTimeoutTicks = Timers.CONFIG_TIMEOUT;
        private int forceRootTimeoutTicks = Timers.FORCE_ROOT_TIMEOUT;
        private List<String> forceRoots = List.of();
        private List<String> initiators = List.of();
        private Clocks clocks = Clocks.FREE;
        private Waits waits = Waits.NOMINAL;
        private int syncTicks = 2;
        private Time timeLimit = Time.ofNanos(10_000_000);
        private Stepping stepping = Stepping.SKIPPING;

        private Builder() {}

        public Builder edition(Edition value) {
            edition = value;
            return this;
        }

        public Builder pFast(double value) {
            pFast = checkedChance(value);
            return this;
        }

        public Builder cable(Length value) {
            cable = value;
            return this;
        }

        public Builder fast(Time value) {
            fast = Time.ofTicks(timerTicks(value));
            return this;
        }

        public Builder slow(Time value) {
            slow = Time.ofTicks(timerTicks(value));
            return this;
        }

        public Builder backoff(BackoffRule value) {
            backoff = value;
            return this;
        }

        public Builder configTimeout(Time value) {
            configTimeoutTicks = timerTicks(value);
            return this;
        }

        public Builder forceRootTimeout(Time value) {
            forceRootTimeoutTicks = timerTicks(value);
            return this;
        }

        public Builder forceRoots(List<String> names) {
            forceRoots = List.copyOf(names);
            return this;
        }

        public Builder initiators(List<String> names) {
            initiators = List.copyOf(names);
            return this;
        }

        public Builder clocks(Clocks value) {
            clocks = value;
            return this;
        }

        public Builder waits(Waits value) {
            waits = value;
            return this;
        }

        public Builder syncTicks(int value) {
            syncTicks = checkedSyncTicks(value);
            return this;
        }

        public Builder timeLimit(Time value) {
            timeLimit = value;
            return this;
        }

        public Builder stepping(Stepping value) {
            stepping = value;
            return this;
        }

        public BusSettings build() {
            return new BusSettings(copy());
        }

        private Builder copy() {
            Builder copy = new Builder();
            copy.edition = edition;
            copy.pFast = pFast;
            copy.cable = cable;
            copy.fast = fast;
            copy.slow = slow;
            copy.backoff = backoff;
            copy.configTimeoutTicks = configTimeoutTicks;
            copy.forceRootTimeoutTicks = forceRootTimeoutTicks;
            copy.forceRoots = forceRoots;
            copy.initiators = initiators;
            copy.clocks = clocks;
            copy.waits = waits;
            copy.syncTicks = syncTicks;
            copy.timeLimit = timeLimit;
            copy.stepping = stepping;
            return copy;
        }
    }
}
