package treeid.phy;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One node's physical layer. It knows nothing but what its ports sense, and is told the time. An instance serves one
 * node of one engine, over many trials.
 */
public interface Phy {
    /** The answer of {@link #step} when only a change of input can make the PHY act. */
    long NEVER = Long.MAX_VALUE;

    /** Which changes of input can make a PHY act before the tick that it asked for. */
    enum Sensitivity {
        ANY_CHANGE,
        /** Only a peer that drives a 1 on either pair. */
        LOGIC_ONE,
        NONE
    }

    /** Forgets the last trial. Until its first step, at tick 0, the PHY is in {@link PhyState#A0_IDLE}. */
    void powerUp(TrialDraws draws);

    /**
     * Runs one clock edge, with at most one transition. It may also be called at edges that it did not ask for.
     *
     * @return the next tick at which it must run if no input changes (later than {@code tick}), or {@link #NEVER}
     */
    long step(long tick, Ports ports);

    PhyState state();

    PortRole role(int port);

    /** The standard's Loop flag: T0 has lasted CONFIG_TIMEOUT at some time since power-up. */
    boolean loop();

    /** The coin of the latest entry to T3, or null before the first. */
    @Nullable
    Coin lastCoin();

    /** Whether MAX_ARB_STATE_TIME is the only timer running. Such a PHY counts as being at rest. */
    boolean awaitsOnlyStateTimeout();

    /**
     * Whether it shares nothing with the other PHYs of its bus. If none does, an unobserved engine saves time by not keeping
     * the steps of different nodes in order where they cannot affect each other.
     */
    default boolean selfContained() {
        return false;
    }

    /** An optional hint, read after power-up: only an input can make it act. An unobserved engine may then leave out its step at tick 0. */
    default boolean idleAtPowerUp() {
        return false;
    }

    /**
     * An optional hint, read after each step that leaves a timer running other than MAX_ARB_STATE_TIME. An unobserved
     * engine keeps other changes back until the next step, and so saves steps.
     */
    default Sensitivity sensitivity() {
        return Sensitivity.ANY_CHANGE;
    }

    /** The physical ID, once the node has begun to send its self-ID. */
    default OptionalInt phyId() {
        return OptionalInt.empty();
    }

    /** The self-ID quadlets since the last reset, its own among them, as it hands them to its link layer. */
    default List<Integer> selfIds() {
        return List.of();
    }

    /** Clears the Loop flag, as a node's software does when it has taken note. */
    default void clearLoop() {}

    /** The first rule that it was seen to break in this trial, if a monitor watches it. */
    default Optional<BrokenRule> brokenRule() {
        return Optional.empty();
    }

    /** Present in a PHY that goes through self-ID. */
    default Optional<ArbitrationStatus> arbitration() {
        return Optional.empty();
    }
}
