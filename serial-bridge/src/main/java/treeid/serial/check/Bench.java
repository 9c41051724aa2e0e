package treeid.serial.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import treeid.phy.Edition;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;
import treeid.phy.trace.VcdWriter;
import treeid.serial.internal.FixedDraws;
import treeid.serial.internal.LineStateCodec;
import treeid.serial.internal.Link;
import treeid.serial.internal.ManualPorts;
import treeid.serial.internal.Playback;
import treeid.serial.internal.RecordedEdge;
import treeid.serial.internal.ReportedPhy;
import treeid.serial.internal.RigMonitor;
import treeid.serial.internal.Status;
import treeid.serial.internal.monitor.Lines;
import treeid.serial.internal.monitor.PortSets;
import treeid.serial.internal.monitor.Transition;

/** One trial of a rig from POWER_UP on, with the tester in the place of all its peers and the monitor watching. */
final class Bench {
    /** Outlasts two state time-outs in a row. */
    private static final int PATIENCE_TICKS = 45_000;

    private static final int MOST_CHANGES_IN_A_WAIT = 100;

    private final Bus bus;
    private final ReportedPhy phy;
    private final ManualPorts ports;
    private final RigMonitor monitor;
    private final long patienceTicks;
    private final List<RecordedEdge> rigChanges = new ArrayList<>();
    private final List<RecordedEdge> testerChanges = new ArrayList<>();
    private Lines fed = Lines.IDLE;
    private long now = -1;
    private long wakeTick;

    Bench(Tester tester, Step.PowerUp start, Consumer<Transition> listener) {
        bus = bus(start, tester.edition());
        ports = new ManualPorts(start.connected());
        phy = Link.unwatchedPhy(tester.rig(), bus.nodes().get(0));
        phy.powerUp(new FixedDraws(start.timers().fastTicks(), start.timers().slowTicks(), start.coinSeed()));
        monitor = new RigMonitor(
                start.connected(),
                start.initiator(),
                tester.limits(start),
                tester.pinsOnly(),
                Link.profile(tester.rig()).coins(start.coinSeed(), start.pFast()),
                listener);
        patienceTicks = (long) PATIENCE_TICKS + start.timers().longestTicks();
    }

    /**
     * Over these cables, what the tester drives at one edge reaches the rig at the next. Unconnected ports have one too,
     * so that the waveform shows them.
     */
    private static Bus bus(Step.PowerUp start, Edition edition) {
        List<Cable> cables = Collections.nCopies(
                Math.max(1, LineStateCodec.count(start.connected())),
                Cable.between(0, 1).delay(new Time(0)).build());
        GivenTimers timers = start.timers();
        return Bus.of(
                Topology.of(
                        List.of(
                                Node.named("rig").forceRoot(start.forceRoot()).build(),
                                Node.named("tester").build()),
                        cables),
                BusSettings.builder()
                        .edition(edition)
                        .initiators(List.of(start.initiator() ? "rig" : "tester"))
                        .configTimeout(Time.ofTicks(timers.configTimeoutTicks()))
                        .forceRootTimeout(Time.ofTicks(timers.forceRootTimeoutTicks()))
                        .pFast(start.pFast())
                        .clocks(BusSettings.Clocks.LOCKED)
                        .syncTicks(0)
                        .build());
    }

    RigMonitor monitor() {
        return monitor;
    }

    /** STEP has no room for a port above the highest connected one. */
    void feed(int portSet, Tx drive) {
        int count = LineStateCodec.count(ports.connected());
        Lines next = fed.with(portSet & ((1 << count) - 1), drive);
        if (next.equals(fed)) return;
        if (now < 0) run(1);
        PortSets.each(next.differing(fed)).forEach(port -> ports.feed(port, drive));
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
            monitor.observe(now, fed, phy.status());
            if (!phy.status().drives().equals(before.drives()) && !monitor.stopped() && condition.getAsBoolean())
                return true;
        }
        if (limit > now && !monitor.stopped()) {
            now = limit;
            monitor.observe(now, fed, phy.status());
        }
        return false;
    }

    /** Up to a tick, or to the end if that comes first. */
    void writeVcd(Appendable out, long lastTick) {
        Engine engine = Engine.create(bus, node -> new Playback(node.index() == 0 ? rigChanges : testerChanges));
        VcdWriter vcd = new VcdWriter(bus, out);
        engine.listen(vcd);
        engine.powerUp(0, 0);
        engine.runUntil(Time.ofTicks(Math.min(now, lastTick) + 2));
        vcd.finish(engine.now());
    }
}
