package treeid.phy.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.TickRange;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.internal.SplitMix;

/**
 * Runs the PHYs of a bus on their clocks and carries their signals. It is built once and powered up for each trial.
 * Not for use by several threads.
 */
public abstract sealed class Engine implements BusView permits SkippingEngine, EveryTickEngine {
    /** Later edges lie beyond any time limit, and their times could overflow. */
    static final long LAST_TICK = 1L << 37;

    final NodeRuntime[] stations;
    final int syncTicks;
    final TickRange fastRange;
    final TickRange slowRange;
    private final Bus bus;
    private @Nullable BusListener listener;

    private int busyNodes;
    private int nodesAtGoal;

    /** The count of nodes past tree identify that ends a run, or -1 for none. */
    private int nodesToStop;

    private boolean stopsAtRest = true;
    private long nowFs;
    private long steps;
    private @Nullable Stop stop;

    Engine(Bus bus, PhyFactory phys) {
        this.bus = bus;
        syncTicks = bus.settings().syncTicks();
        fastRange = bus.settings().fastRange();
        slowRange = bus.settings().slowRange();
        stations = new NodeRuntime[bus.size()];
        nodesToStop = stations.length;
        for (NodeSettings node : bus.nodes()) stations[node.index()] = new NodeRuntime(this, node, phys.create(node));
        for (NodeRuntime station : stations) {
            for (Link link : bus.links(station.index)) station.plug(link, stations[link.peer()]);
        }
    }

    /** Builds the engine that the bus's settings ask for. */
    public static Engine create(Bus bus, PhyFactory phys) {
        return switch (bus.settings().stepping()) {
            case SKIPPING -> new SkippingEngine(bus, phys);
            case EVERY_TICK -> new EveryTickEngine(bus, phys);
        };
    }

    @Override
    public final Bus bus() {
        return bus;
    }

    /** Adds an observer of the trials that are powered up from now on. */
    public final void listen(BusListener observer) {
        listener = listener == null ? observer : listener.andThen(observer);
    }

    /** Starts a trial at time 0. The seed and the trial's number fix all its clocks, waits and coins. */
    public final void powerUp(long seed, long trial) {
        long key = SplitMix.trialKey(seed, trial);
        boolean free = bus.settings().clocks() == BusSettings.Clocks.FREE;
        for (NodeRuntime station : stations) {
            station.powerUp(key, free);
            if (listener != null) station.shown = new Snapshot(station, 0, 0);
        }
        busyNodes = stations.length;
        nodesAtGoal = 0;
        nowFs = 0;
        steps = 0;
        stop = null;
        restart();
    }

    /** Runs until every node is at the goal, the bus is at rest, or the settings' time limit comes. */
    public final Stop run() {
        long limitFs = bus.settings().timeLimit().femtos();
        if (steps == 0 && listener == null) hurry(limitFs);
        advance(limitFs, true);
        return stopped(limitFs, true);
    }

    /** Runs every edge up to a moment, past goal and rest, and says how the bus then stands. */
    public final Stop runUntil(Time moment) {
        advance(moment.femtos(), false);
        return stopped(moment.femtos(), false);
    }

    /** Runs until every node is at the goal or a moment comes, past any rest, so that state time-outs get their turn. */
    public final Stop runToGoal(Time limit) {
        stopsAtRest = false;
        advance(limit.femtos(), true);
        stopsAtRest = true;
        return stopped(limit.femtos(), nodesAtGoal == stations.length);
    }

    /** Runs on past S0 until the bus is at rest, as it is at the end of self-ID, or until a moment. */
    public final Stop runToRest(Time limit) {
        nodesToStop = -1;
        advance(limit.femtos(), true);
        nodesToStop = stations.length;
        return stopped(limit.femtos(), true);
    }

    /** Plugs or unplugs one of the bus's cables now, between two runs. What was in it is lost. A trial starts with all in. */
    public final void plug(Link cable, boolean plugged) {
        for (Link end : List.of(cable, cable.reversed())) {
            NodeRuntime station = stations[end.node()];
            station.replug(end.port(), plugged);
            if (!station.busy) busyNodes++;
            station.busy = true;
            if (stop != null) replugged(station, end.port(), nowFs);
            else if (listener != null) station.shown = new Snapshot(station, 0, 0);
        }
    }

    /** Starts a node's history afresh, and clears its Loop flag, for a new generation of the bus. */
    public final void forgetHistory(int node) {
        if (stations[node].pastTreeIdentify()) nodesAtGoal--;
        stations[node].forgetHistory();
        stations[node].phy.clearLoop();
    }

    private Stop stopped(long limitFs, boolean early) {
        stop = nodesAtGoal == stations.length ? Stop.GOAL : settled() ? Stop.REST : Stop.TIME_LIMIT;
        if (!early || stop == Stop.TIME_LIMIT) nowFs = Math.max(nowFs, limitFs);
        return stop;
    }

    @Override
    public final Stop stop() {
        if (stop == null) throw new IllegalStateException("the trial has not been run");
        return stop;
    }

    @Override
    public final Time now() {
        return new Time(nowFs);
    }

    /** How often a PHY has been stepped in this trial. */
    public final long steps() {
        return steps;
    }

    @Override
    public final NodeHistory node(int index) {
        return stations[index];
    }

    /** Empties the cables and schedules every node's edge 0. */
    abstract void restart();

    /** May run the first part of an unobserved trial in any way that {@link #advance} would not be told from. */
    void hurry(long limitFs) {}

    final void setNow(long timeFs) {
        nowFs = timeFs;
    }

    final boolean allAtGoal() {
        return nodesAtGoal == stations.length;
    }

    /** Runs edges in order of time and node index up to the limit, or if so asked only until {@link #settled}. */
    abstract void advance(long limitFs, boolean untilSettled);

    /** Drops what is on its way to a port, and has the node run at its first edge after a moment. */
    abstract void replugged(NodeRuntime station, int port, long momentFs);

    /** Whether any change is in a cable or a synchroniser. */
    abstract boolean signalsUnderWay();

    /** See {@link Ports#horizonTick}. */
    abstract long horizonTick(NodeRuntime station);

    final boolean settled() {
        return nodesAtGoal == nodesToStop || (busyNodes == 0 && stopsAtRest && !signalsUnderWay());
    }

    /** Runs one PHY at its next tick, whose inputs are in place, and returns the ports whose output changed. */
    final int step(NodeRuntime station, long timeFs) {
        Phy phy = station.phy;
        long tick = station.nextTick;
        PhyState before = phy.state();
        long wakeTick = phy.step(tick, station);
        if (wakeTick <= tick) throw askedForThePast(station, wakeTick);
        nowFs = timeFs;
        steps++;
        station.wakeTick = wakeTick;
        boolean busy = wakeTick != Phy.NEVER && !phy.awaitsOnlyStateTimeout();
        if (busy != station.busy) {
            busyNodes += busy ? 1 : -1;
            station.busy = busy;
        }

        PhyState state = phy.state();
        if (state != before) {
            nodesAtGoal += station.entered(before, state, timeFs);
        }
        if (listener != null) show(listener, station, tick, timeFs);
        return station.takeChangedPorts();
    }

    private IllegalStateException askedForThePast(NodeRuntime station, long wakeTick) {
        return new IllegalStateException("the PHY of " + bus.name(station.index) + " asked at tick " + station.nextTick
                + " to run at tick " + wakeTick);
    }

    private static void show(BusListener listener, NodeRuntime station, long tick, long timeFs) {
        Snapshot before = station.shown;
        Snapshot after = new Snapshot(station, tick, timeFs);
        if (before == null || after.showsSameAs(before)) return;
        station.shown = after;
        listener.changed(before, after);
    }
}
