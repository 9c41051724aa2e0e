package treeid.serial.protocol;

import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import treeid.phy.BrokenRule;
import treeid.phy.FixedDraws;
import treeid.phy.Lines;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Violation;
import treeid.support.SettingNames;

/** A rig in an engine, with the monitor watching it, so that a rule that it breaks is not blamed on the bus. */
public final class WatchedPhy extends ReportedPhy {
    /** Waiting a little beyond the last legal tick lets the monitor say how late an answer came. */
    private static final int OVERDUE_TICKS = 100;

    /** A capture does not tell a rig's traits, so it is judged by its pins, and may follow the standard's timers or those given. */
    private static final RigProfile RECORDED = new RigProfile(false, true, false, true);

    private final ReportedPhy rig;
    private final NodeSettings node;
    private final RigProfile profile;

    /** Is given the monitor of each trial. Null for a recorded rig, which runs exactly as it was recorded. */
    private final @Nullable BrokenRules live;

    private TrialDraws draws = new FixedDraws(1, 1, 0, false);
    private @Nullable RigMonitor monitor;
    private @Nullable InferredStatus inferred;
    private Lines heard = Lines.IDLE;
    private long lastTick;

    public WatchedPhy(ReportedPhy rig, NodeSettings node, RigProfile profile, @Nullable BrokenRules live) {
        this.rig = rig;
        this.node = node;
        this.profile = profile;
        this.live = live;
    }

    public static WatchedPhy recorded(ReportedPhy playback, NodeSettings node) {
        return new WatchedPhy(playback, node, RECORDED, null);
    }

    @Override
    public void powerUp(TrialDraws next) {
        rig.powerUp(next);
        draws = FixedDraws.copyOf(next);
        monitor = null;
        heard = Lines.IDLE;
        lastTick = 0;
        forget();
    }

    /** Which ports are connected is known only at the first edge. */
    private RigMonitor begin(PowerUp start) {
        Limits limits = profile.limits(start);
        if (live == null) limits = limits.or(Limits.standard(node.edition(), node.forceRoot()));
        else if (profile.pinsOnly()) inferred = new InferredStatus(start, limits);
        RigMonitor begun = new RigMonitor(start, profile, limits, transition -> {});
        if (live != null) live.begin(begun);
        return begun;
    }

    @Override
    public long step(long tick, Ports ports) {
        if (monitor == null) monitor = begin(PowerUp.of(node, ports.connected(), draws));
        long wakeTick = rig.step(tick, ports);
        // A change that was put off is judged at its own tick, at which the lines were still the old ones.
        if (rig.statusTick() < tick && rig.statusTick() > lastTick)
            monitor.observe(rig.statusTick(), heard, rig.status());
        lastTick = tick;

        heard = Lines.heardAt(ports);
        monitor.observe(tick, heard, rig.status());
        busy = wakeTick != NEVER && !rig.awaitsOnlyStateTimeout();
        if (inferred == null) {
            // The trial would end on this report, before the pins can be judged.
            boolean early = live != null
                    && rig.status().state() == PhyState.S0_SELF_ID_START
                    && monitor.pins().answerDueTick().isPresent()
                    && !monitor.stopped()
                    && rig.status().drives().equals(status().drives())
                    && !status().drives().equals(Lines.IDLE);
            if (!early) show(rig.status(), ports);
        } else {
            show(inferred.observe(tick, heard, rig.status()), ports);
            wakeTick = Math.min(wakeTick, inferred.wakeTick());
            busy = inferred.wakeTick() != NEVER;
        }
        // A bus that came to rest now would hide an answer that never comes.
        OptionalDouble dueTick = monitor.pins().answerDueTick();
        if (live == null || dueTick.isEmpty()) return wakeTick;
        busy = true;
        return Math.min(wakeTick, (long) dueTick.getAsDouble() + OVERDUE_TICKS);
    }

    /** Coins that do not follow the seed come last, since they harm no election. */
    @Override
    public Optional<BrokenRule> brokenRule() {
        if (monitor == null) return Optional.empty();
        monitor.conclude();
        return monitor.violations().stream()
                .min(Comparator.comparing(violation -> violation.rule() == Rule.COIN_SEED))
                .map(WatchedPhy::worded);
    }

    private static BrokenRule worded(Violation violation) {
        String advice = switch (violation.rule()) {
            case COIN_SEED -> "If the PHY has its own random source, set trait 02 in its greeting.";
            case REPORTED_STATE ->
                "Mend the rig's reports, or add " + SettingNames.shown("pins_only")
                        + " if it reports nothing but its drives.";
            default -> "Mend the rig. treeid rig check gives a short episode that shows the fault, and its waveform.";
        };
        return new BrokenRule(violation.rule().label(), violation.detail(), advice);
    }
}
