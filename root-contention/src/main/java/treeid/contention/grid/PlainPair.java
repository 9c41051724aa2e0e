package treeid.contention.grid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import treeid.contention.sweep.Gain;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.bus.Topology;

/** Tries coins on a pair of nodes. A chip meets every bus, so a coin that suits one bus must not be bad for the commonest. */
public final class PlainPair {
    /** A coin that slows the pair by a greater share deserves a warning. */
    public static final double NOTABLE_SLOWDOWN = 0.1;

    private static final long TRIALS = 10_000;

    /** A coin that needs more rounds has failed. The limit keeps the trials of a coin that never settles short. */
    private static final int MOST_ROUNDS = 2000;

    private static final List<Setting<?>> OF_THE_CHIP = List.of(
            Setting.P_FAST,
            Setting.EDITION,
            Setting.FAST,
            Setting.SLOW,
            Setting.WAITS,
            Setting.START,
            Setting.CLOCKS,
            Setting.SYNC_TICKS);

    private final Sweep sweep;
    private final Map<List<Setting.Value<?>>, Double> slowdowns = new HashMap<>();

    public PlainPair(long seed) {
        sweep = Sweep.withSeed(seed).trials(TRIALS).build();
    }

    /** By what share the point's coin raises the pair's mean time over a fair coin's. Infinite if the pair then fails; NaN if it does anyway. */
    public double slowdown(SweepPoint point) {
        List<Setting.Value<?>> chip = new ArrayList<>(point.settings().stated());
        chip.removeIf(value -> !OF_THE_CHIP.contains(value.setting()));
        return slowdowns.computeIfAbsent(chip, this::measure);
    }

    private double measure(List<Setting.Value<?>> chip) {
        BusSettings settings = BusSettings.defaults();
        for (Setting.Value<?> value : chip) settings = settings.with(value);
        Topology pair = Shapes.parse("pair", 0);
        int slowTicks = Bus.of(pair, settings).nodes().get(0).slowRange().max();
        Time limit = Time.ofTicks(Timers.RESET_WAIT + (long) MOST_ROUNDS * Math.min(Timers.RESET_TIME, slowTicks));
        SweepPoint tried = new SweepPoint("pair", pair, settings.with(Setting.TIME_LIMIT, limit));
        List<PointResult> results = sweep.run(List.of(tried, tried.withPFast(0.5)));
        if (results.get(1).fails()) return Double.NaN;
        return results.get(0).fails()
                ? Double.POSITIVE_INFINITY
                : -Gain.of(results.get(0), results.get(1)).value();
    }
}
