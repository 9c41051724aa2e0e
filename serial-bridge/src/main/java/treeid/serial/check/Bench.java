package treeid.serial.check;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import treeid.phy.Lines;
import treeid.phy.ManualPorts;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;
import treeid.phy.trace.VcdWriter;
import treeid.serial.monitor.Limits;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;
import treeid.serial.protocol.LineStateCodec;
import treeid.serial.protocol.Playback;
import treeid.serial.protocol.PowerUp;
import treeid.serial.protocol.RecordedEdge;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.RigMonitor;
import treeid.serial.protocol.RigProfile;
import treeid.serial.protocol.Status;

/** One trial of a rig from POWER_UP on, with the tester in the place of all its peers and the monitor watching. */
final class Bench {
    /** Outlasts two state time-outs in a row. */
    private static final int PATIENCE_TICKS = 45_000;

    private static final int MOST_CHANGES_IN_A_WAIT = 100;

    /** Shows what follows the first wrong tick, to the end of a contention wait. */
    private static final int VCD_TAIL_TICKS = 200;

    private final Bus bus;
    private final Crossing crossing;
    private final ReportedPhy phy;
    private final ManualPorts ports;
    private final RigMonitor monitor;
    private final long patienceTicks;
    private final List<RecordedEdge> rigChanges = new ArrayList<>();
    private final List<RecordedEdge> testerChanges = new ArrayList<>();
    private final List<Transition> transitions = new ArrayList<>();
    private Lines fed = Lines.IDLE;
    private long now = -1;
    private long wakeTick;

    Bench(Tester tester, PowerUp start, Set<Rule> waived, Consumer<Transition> listener) {
        // What the tester drives at one edge reaches the rig at the next.
        bus = start.bus(BusSettings.ideal()
                .with(Setting.INITIATORS, List.of(start.initiator() ? "rig" : "tester"))
                .with(Setting.CLOCKS, BusSettings.Clocks.LOCKED)
                .with(Setting.SYNC_TICKS, 0));
        crossing = tester.crossing();
        ports = new ManualPorts(start.connected());
        phy = tester.rig().unwatchedPhy(bus.nodes().get(0));
        phy.powerUp(start.draws());
        RigProfile profile = tester.rig().profile();
        Limits limits = profile.limits(start).waiving(waived);
        monitor = new RigMonitor(start, profile, limits, listener.andThen(transitions::add));
        patienceTicks = (long) PATIENCE_TICKS + start.timers().longestTicks();
    }

    RigMonitor monitor() {
        return monitor;
    }

    long now() {
        return now;
    }

    List<Transition> transitions() {
        return transitions;
    }

    boolean pinsChangedAt(double tick) {
        for (int at = 1; at < rigChanges.size(); at++) {
            if (rigChanges.get(at).tick() != tick) continue;
            Lines before = rigChanges.get(at - 1).status().drives();
            return !rigChanges.get(at).status().drives().equals(before);
        }
        return false;
    }

    /** STEP has no room for a port above the highest connected one. */
    void feed(int portSet, Tx drive) {
        int count = LineStateCodec.count(ports.connected());
        Lines next = fed.with(portSet & ((1 << count) - 1), drive);
        if (next.equals(fed)) return;
        if (now < 0) run(1);
        PortSets.each(next.differing(fed)).forEach(port -> ports.feed(port, crossing.input(drive)));
        fed = next;
        testerChanges.add(new RecordedEdge(now, "", Status.driving(fed, count), true));
        wakeTick = now + 1;
    }

    /** Says whether it ran to the end. A rig that resets itself over and over would take hours over a long wait. */
    boolean run(long ticks) {
        int[] changes = {0};
        return !runUntil(ticks, () -> ++changes[0] > MOST_CHANGES_IN_A_WAIT);
    }

    /** Says whether the state came. A leaf is through T1 at once, so T2 counts for it too. */
    boolean await(PhyState wanted) {
        BooleanSupplier shown = () -> {
            PhyState state = monitor.pins().likeliest().state();
            return state == wanted || (wanted == PhyState.T1_CHILD_HANDSHAKE && state == PhyState.T2_PARENT_HANDSHAKE);
        };
        return shown.getAsBoolean() || runUntil(patienceTicks, shown);
    }

    /** The rig may run ahead up to its next change, so the tester can stop only there or at the limit. */
    private boolean runUntil(long ticks, BooleanSupplier condition) {
        long limit = now + ticks;
        ports.quietUntil(limit);
        while (wakeTick <= limit && !monitor.stopped()) {
            Status before = phy.status();
            now = wakeTick;
            wakeTick = phy.step(now, ports);
            rigChanges.add(new RecordedEdge(now, "", phy.status(), true));
            monitor.observe(now, fed, crossing.output(phy.status()));
            if (!phy.status().drives().equals(before.drives()) && !monitor.stopped() && condition.getAsBoolean())
                return true;
        }
        if (limit > now && !monitor.stopped()) {
            now = limit;
            monitor.observe(now, fed, crossing.output(phy.status()));
        }
        return false;
    }

    /** To the end, or to a little after the first wrong tick. */
    void writeVcd(Appendable out, OptionalLong wrongTick) {
        long lastTick = Math.min(now, wrongTick.orElse(now) + VCD_TAIL_TICKS);
        Engine engine = Engine.create(bus, node -> new Playback(node.index() == 0 ? rigChanges : testerChanges));
        VcdWriter vcd = new VcdWriter(bus, out);
        engine.listen(vcd);
        engine.powerUp(0, 0);
        engine.runTo(StopCondition.at(Time.ofTicks(lastTick + 2)));
        vcd.finish(engine.now());
    }
}
