package treeid.serial.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Node;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Topology;
import treeid.phy.engine.Engine;
import treeid.phy.trace.VcdWriter;
import treeid.serial.Rig;
import treeid.serial.internal.FixedDraws;
import treeid.serial.internal.ManualPorts;
import treeid.serial.internal.Playback;
import treeid.serial.internal.RecordedEdge;
import treeid.serial.internal.Status;

/** One trial of a rig, with a tester in the place of all its peers. It keeps what happens, for a waveform. */
final class Bench {
    /** The standard's PHY_DELAY, 144 ns: how long a PHY may take over each step of its reaction to a line. */
    static final int REACTION_TICKS = 7;

    private final Bus bus;
    private final Phy phy;
    private final ManualPorts ports;
    private final List<Tx> fed;
    private final List<RecordedEdge> rigChanges = new ArrayList<>();
    private final List<RecordedEdge> testerChanges = new ArrayList<>();
    private long now = -1;
    private long wakeTick;

    Bench(Rig rig, int portCount, BusSettings.Builder settings, long coinSeed) {
        // Over these cables, what the tester drives at one edge reaches the rig at the next.
        List<Cable> cables = Collections.nCopies(
                portCount, Cable.between(0, 1).delay(new Time(0)).build());
        bus = Bus.of(
                Topology.of(
                        List.of(Node.named("rig").build(), Node.named("tester").build()), cables),
                settings.clocks(BusSettings.Clocks.LOCKED).syncTicks(0).build());
        fed = new ArrayList<>(Collections.nCopies(portCount, Tx.IDLE));
        ports = new ManualPorts((1 << portCount) - 1);
        phy = rig.phy(node());
        phy.powerUp(new FixedDraws(bus.settings().fastTicks(), bus.settings().slowTicks(), coinSeed));
    }

    NodeSettings node() {
        return bus.nodes().get(0);
    }

    Phy phy() {
        return phy;
    }

    /** The last edge that has been run. */
    long now() {
        return now;
    }

    int portCount() {
        return fed.size();
    }

    /** From the next edge on, the port hears this. */
    void feed(int port, Tx drive) {
        fed.set(port, drive);
        ports.feed(port, drive);
        testerChanges.add(new RecordedEdge(now, "", Status.driving(fed), true));
        wakeTick = now + 1;
    }

    void feedAll(Tx drive) {
        for (int port = 0; port < portCount(); port++) feed(port, drive);
    }

    boolean drives(int port, Tx drive) {
        return ports.driven(port) == drive;
    }

    boolean drivesAll(Tx drive) {
        return IntStream.range(0, portCount()).allMatch(port -> drives(port, drive));
    }

    boolean in(PhyState state) {
        return phy.state() == state;
    }

    /** Runs until something holds of the rig's status, for at most so many ticks, and says whether it came to. */
    boolean await(long ticks, BooleanSupplier condition) {
        long limit = now + ticks;
        ports.quietUntil(limit);
        while (!condition.getAsBoolean()) {
            if (wakeTick > limit) {
                now = limit;
                return false;
            }
            now = wakeTick;
            wakeTick = phy.step(now, ports);
            rigChanges.add(RecordedEdge.of(now, phy, ports, wakeTick));
        }
        return true;
    }

    /** Allows for two steps, since a PHY may pass through a state on its way. */
    void expect(String what, BooleanSupplier condition) {
        if (!await(2 * REACTION_TICKS, condition))
            throw new Violation(what + " within " + 2 * REACTION_TICKS + " ticks", seen());
    }

    void expectFor(long ticks, String what, BooleanSupplier condition) {
        if (await(ticks, () -> !condition.getAsBoolean())) throw new Violation(what, seen());
    }

    /** Expects something to come about within a window, counted from a tick. Returns how long it took. */
    long expectAfter(long sinceTick, TickRange window, String what, BooleanSupplier condition) {
        boolean came = await(sinceTick + 4L * window.max() - now, condition);
        long took = now - sinceTick;
        if (came && took >= window.min() && took <= window.max()) return took;
        String legal = window.size() == 1 ? String.valueOf(window.min()) : window.min() + " to " + window.max();
        throw new Violation(
                what + " after " + legal + " ticks",
                came
                        ? "it after " + took + " (" + Time.ofTicks(took) + "), at tick " + now
                        : "none in " + took + " ticks, and " + seen());
    }

    private String seen() {
        return IntStream.range(0, portCount())
                .mapToObj(port -> ports.driven(port).standardName() + " on port " + port + " ("
                        + phy.role(port).name().toLowerCase(Locale.ROOT) + ")")
                .collect(joining(
                        ", ",
                        phy.state().code() + (phy.loop() ? " with the Loop flag" : "") + ", driving ",
                        " at tick " + now));
    }

    void writeVcd(Appendable out) {
        Engine engine = Engine.create(bus, node -> new Playback(node.index() == 0 ? rigChanges : testerChanges));
        VcdWriter vcd = new VcdWriter(bus, out);
        engine.listen(vcd);
        engine.powerUp(0, 0);
        engine.runUntil(Time.ofTicks(now + 2));
        vcd.finish(engine.now());
    }
}
