package treeid.phy.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.support.SplitMix;

/**
 * Runs the PHYs of a bus on their clocks and carries their signals. It is built once and powered up for each trial.
 * Not for use by several threads.
 */
public abstract sealed class Engine implements BusView permits SkippingEngine, EveryTickEngine {
    /** A count of nodes that is never reached. */
    private static final int NO_COUNT = -1;

    private record Event(Time moment, Runnable action) {}

    final NodeRuntime[] nodes;
    private final Bus bus;
    private final BusDraws draws;
    private final StopCondition usualStop;

    /** By moment, and within one moment in the order of scheduling. */
    private final List<Event> events = new ArrayList<>();

    /** How many changes are in the cables and the synchronisers. */
    int underWay;

    private @Nullable BusListener listener;
    private int busyNodes;
    private int nodesAtGoal;

    // The stop condition of the run in progress, as the counts that meet it.
    private int stopAtNodesAtGoal;
    private int stopAtBusyNodes;

    private long nowFs;
    private long steps;
    private @Nullable Stop stop;

    /** Whether the last run ended at one node's edge, so that other nodes may still have an edge at that moment. */
    private boolean midMoment;

    Engine(Bus bus, PhyFactory phys) {
        this.bus = bus;
        usualStop = StopCondition.at(bus.settings().get(Setting.TIME_LIMIT))
                .orGoal()
                .orRest();
        nodes = new NodeRuntime[bus.size()];
        for (NodeSettings node : bus.nodes()) nodes[node.index()] = new NodeRuntime(this, node, phys.create(node));
        for (NodeRuntime node : nodes) {
            for (Link link : bus.links(node.index)) node.attach(link, nodes[link.peer()]);
        }
        draws = new BusDraws(bus, nodes);
    }

    /** Builds the engine that the bus's settings ask for. */
    public static Engine create(Bus bus, PhyFactory phys) {
        return switch (bus.settings().get(Setting.ENGINE)) {
            case SKIPPING -> new SkippingEngine(bus, phys);
            case EVERY_TICK -> new EveryTickEngine(bus, phys);
        };
    }

    @Override
    public final Bus bus() {
        return bus;
    }

    /** The PHY that the factory made for a node. To change it from outside, first {@link #wake} the node. */
    public final Phy phy(int node) {
        return nodes[node].phy;
    }

    /** Adds an observer of the trials that are powered up from now on. */
    public final void listen(BusListener observer) {
        listener = listener == null ? observer : listener.andThen(observer);
    }

    /** Starts a trial at time 0, with no events scheduled. The seed and the trial's number fix all that it draws: initiators, cables, clocks, waits and coins. */
    public final void powerUp(long seed, long trial) {
        long key = SplitMix.trialKey(seed, trial);
        draws.draw(key);
        for (NodeRuntime node : nodes) {
            node.powerUp(key);
            if (listener != null) node.shown = Snapshot.of(node, 0, 0);
        }
        if (!events.isEmpty()) events.clear();
        busyNodes = nodes.length;
        nodesAtGoal = 0;
        underWay = 0;
        nowFs = 0;
        steps = 0;
        stop = null;
        midMoment = false;
        restart();
    }

    /**
     * Has a run of this trial call an action, after every edge up to a moment. The action may read the bus, plug cables,
     * wake nodes and schedule more. Neither goal nor rest ends a run that has an event ahead of it within its limit.
     */
    public final void schedule(Time moment, Runnable action) {
        if (moment.femtos() < nowFs) throw new IllegalArgumentException(moment + " is past; the bus is at " + now());
        int at = events.size();
        while (at > 0 && events.get(at - 1).moment().compareTo(moment) > 0) at--;
        events.add(at, new Event(moment, action));
    }

    /** Runs edges and scheduled events until a condition is met, and says how the bus then stands. */
    public final Stop runTo(StopCondition condition) {
        while (!events.isEmpty() && events.get(0).moment().compareTo(condition.limit()) <= 0) {
            Event event = events.remove(0);
            runEdges(StopCondition.at(event.moment()));
            event.action().run();
        }
        return runEdges(condition);
    }

    /** Runs until every node is at the goal, the bus is at rest, or the settings' time limit comes. */
    public final Stop run() {
        return runTo(usualStop);
    }

    private Stop runEdges(StopCondition condition) {
        long limitFs = condition.limit().femtos();
        stopAtNodesAtGoal = condition.atGoal() ? nodes.length : NO_COUNT;
        stopAtBusyNodes = condition.atRest() ? 0 : NO_COUNT;
        if (stop == null && listener == null && condition.atGoal() && condition.atRest()) fastForward(limitFs);
        if (!conditionMet()) advance(limitFs);
        midMoment = conditionMet();
        if (!midMoment) nowFs = Math.max(nowFs, limitFs);
        if (allAtGoal()) stop = Stop.GOAL;
        else stop = busyNodes == 0 && underWay == 0 ? Stop.REST : Stop.TIME_LIMIT;
        return stop;
    }

    /** Plugs or unplugs one of the bus's cables now, between two runs. What was in it is lost. A trial starts with all in. */
    public final void plug(Link cable, boolean plugged) {
        finishMoment();
        for (Link end : List.of(cable, cable.reversed())) {
            NodeRuntime node = nodes[end.node()];
            node.setPlugged(end.port(), plugged);
            dropSignals(node, end.port());
            wake(end.node());
            if (stop == null && listener != null) node.shown = Snapshot.of(node, 0, 0);
        }
    }

    /** Starts a node's history afresh, and clears its Loop flag, for a new generation of the bus. */
    public final void forgetHistory(int node) {
        wake(node);
        if (nodes[node].history.pastTreeIdentify()) nodesAtGoal--;
        nodes[node].history.clear();
        nodes[node].phy.clearLoop();
    }

    /** Has a node run at its first edge after now, whether or not it asked to. Call it before changing the PHY. */
    public final void wake(int node) {
        finishMoment();
        nodes[node].touch();
        if (!nodes[node].busy) busyNodes++;
        nodes[node].busy = true;
        if (stop != null) runAtEdgeAfter(nodes[node], nowFs);
    }

    /** A change from outside comes after every edge of its moment, whichever node's edge ended the last run. */
    private void finishMoment() {
        if (midMoment) runEdges(StopCondition.at(now()));
    }

    @Override
    public final Stop stop() {
        if (stop == null) throw new IllegalStateException("the trial has not been run");
        return stop;
    }

    /** Whether {@link Stop#REST} holds of one node: it has no timer to wait for, and no signal is on its way to it. */
    public final boolean atRest(int node) {
        return !nodes[node].busy && !signalsUnderWayTo(nodes[node]);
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
        return nodes[index].history;
    }

    /** Saves or restores all but the nodes; see {@link SavedTrial}. */
    void transfer(WordBuffer words) {
        if (words.restoring()) {
            stop = null;
            midMoment = false;
        } else if (listener != null || !events.isEmpty()) {
            throw new IllegalStateException("a trial with a listener or scheduled events cannot be saved");
        }
        nowFs = words.transfer(nowFs);
        steps = words.transfer(steps);
        busyNodes = (int) words.transfer(busyNodes);
        nodesAtGoal = (int) words.transfer(nodesAtGoal);
        underWay = (int) words.transfer(underWay);
    }

    /** Empties the cables and schedules every node's edge 0. */
    abstract void restart();

    /** An optional fast path for the first run of an unobserved trial. It must leave the same state as {@link #advance}. */
    void fastForward(long limitFs) {}

    /** Runs edges in order of time and node index, up to the limit or until {@link #conditionMet}. */
    abstract void advance(long limitFs);

    /** Drops the changes that are on their way to a port. */
    abstract void dropSignals(NodeRuntime node, int port);

    abstract void runAtEdgeAfter(NodeRuntime node, long momentFs);

    abstract boolean signalsUnderWayTo(NodeRuntime node);

    /** See {@link Ports#horizonTick}. */
    abstract long horizonTick(NodeRuntime node);

    /** Leaves out the step at tick 0 of each node that would do nothing in it. */
    final void skipIdleNodes() {
        for (NodeRuntime node : nodes) {
            if (!node.phy.idleAtPowerUp() || node.connectionChanges() != 0) continue;
            node.wakeTick = node.nextTick = Phy.NEVER;
            node.busy = false;
            busyNodes--;
        }
    }

    final void setNow(long timeFs) {
        nowFs = timeFs;
    }

    final boolean observed() {
        return listener != null;
    }

    final boolean allAtGoal() {
        return nodesAtGoal == nodes.length;
    }

    final boolean conditionMet() {
        return nodesAtGoal == stopAtNodesAtGoal || (busyNodes == stopAtBusyNodes && underWay == 0);
    }

    /** Runs one PHY at its next tick, whose inputs are in place, and returns the ports whose output changed. */
    final int step(NodeRuntime node, long timeFs) {
        Phy phy = node.phy;
        long tick = node.nextTick;
        PhyState before = phy.state();
        long wakeTick = phy.step(tick, node);
        if (wakeTick <= tick) throw askedForThePast(node, wakeTick);
        nowFs = timeFs;
        steps++;
        node.lastTick = tick;
        node.wakeTick = wakeTick;
        boolean busy = wakeTick != Phy.NEVER && !phy.awaitsOnlyStateTimeout();
        if (busy != node.busy) {
            busyNodes += busy ? 1 : -1;
            node.busy = busy;
        }
        int changedPorts = node.takeChangedPorts();
        PhyState state = phy.state();
        if (state != before) nodesAtGoal += node.history.entered(before, state, timeFs, changedPorts);
        if (listener != null) show(listener, node, tick, timeFs);
        return changedPorts;
    }

    private IllegalStateException askedForThePast(NodeRuntime node, long wakeTick) {
        return new IllegalStateException("the PHY of " + bus.name(node.index) + " asked at tick " + node.nextTick
                + " to run at tick " + wakeTick);
    }

    private static void show(BusListener listener, NodeRuntime node, long tick, long timeFs) {
        Snapshot before = node.shown;
        Snapshot after = Snapshot.of(node, tick, timeFs);
        if (before == null || after.showsSameAs(before)) return;
        node.shown = after;
        listener.changed(before, after);
    }
}
