package treeid.contention.analysis;

import java.util.Optional;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.TimeWindow;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.support.InputException;

/** The waits and the greatest delay, in the models' steps of 10 ns. {@link #of} rounds them outward. */
public record Timing(int fastMin, int fastMax, int slowMin, int slowMax, int delaySteps) {
    public static final int STEP_NS = 10;

    private static final long STEP_FS = STEP_NS * Time.NANOSECOND_FS;
    private static final Time LONGEST_WAIT = Time.ofNanos(100_000);
    private static final Time LONGEST_DELAY = Time.ofNanos(100_000);
    private static final long SLOWEST_TICK_FS = Time.TICK_FS + Time.TICK_TOLERANCE_FS + 1;

    /** A change waits up to a tick to be sampled, then crosses the synchroniser, on the slowest legal clock. */
    public static final Time SAMPLING_LATENCY =
            new Time((1 + BusSettings.defaults().get(Setting.SYNC_TICKS)) * SLOWEST_TICK_FS);

    public static Timing of(TimeWindow fast, TimeWindow slow, Time delay) {
        if (fast.min().femtos() < STEP_FS)
            throw new InputException(
                    "the fast window " + fast + " starts too early; a wait is at least " + STEP_NS + "ns");
        if (fast.min().compareTo(slow.min()) > 0 || fast.max().compareTo(slow.max()) > 0)
            throw new InputException("the fast window " + fast + " starts or ends after the slow window " + slow);
        if (slow.max().compareTo(LONGEST_WAIT) > 0)
            throw new InputException(
                    "a wait of " + slow.max() + " is too long to analyse; give at most " + LONGEST_WAIT);
        if (delay.compareTo(LONGEST_DELAY) > 0)
            throw new InputException("a delay of " + delay + " is too long to analyse; give at most " + LONGEST_DELAY);
        int fastMin = stepsWithin(fast.min());
        int slowMin = stepsWithin(slow.min());
        return new Timing(fastMin, stepsCovering(fast.max()), slowMin, stepsCovering(slow.max()), stepsCovering(delay));
    }

    /** The longest that a PHY can take to see a change made at the far end of a cable. */
    public static Time delayOf(Length cable) {
        return new Time(cable.delay().femtos() + SAMPLING_LATENCY.femtos());
    }

    /** The greatest whole number of steps that fits in a time. */
    public static Time roundDown(Time time) {
        return new Time(time.femtos() / STEP_FS * STEP_FS);
    }

    public TimeWindow fast() {
        return new TimeWindow(time(fastMin), time(fastMax));
    }

    public TimeWindow slow() {
        return new TimeWindow(time(slowMin), time(slowMax));
    }

    public Time delay() {
        return time(delaySteps);
    }

    /** The longest cable within the delay, in whole decimetres; empty if sampling alone takes longer. */
    public Optional<Length> cable() {
        long spareFs = delay().femtos() - SAMPLING_LATENCY.femtos();
        Length decimetre = new Length(100_000);
        if (spareFs < 0) return Optional.empty();
        return Optional.of(new Length(spareFs / decimetre.delay().femtos() * decimetre.micrometres()));
    }

    /** Whether twice the delay reaches the gap between the windows, so that unlike coins may fail to elect. */
    public boolean delayBridgesGap() {
        return 2 * delaySteps >= slowMin - fastMax;
    }

    /** Whether twice the delay reaches the shortest wait, so that a request may outlive its round. */
    public boolean delayOutlastsWait() {
        return 2 * delaySteps >= fastMin;
    }

    Timing withDelay(int steps) {
        return of(fast(), slow(), time(steps));
    }

    static Time time(int steps) {
        return new Time(steps * STEP_FS);
    }

    private static int stepsWithin(Time time) {
        return Math.toIntExact(time.femtos() / STEP_FS);
    }

    private static int stepsCovering(Time time) {
        return Math.toIntExact((time.femtos() + STEP_FS - 1) / STEP_FS);
    }
}
