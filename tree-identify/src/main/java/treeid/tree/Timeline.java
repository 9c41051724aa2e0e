package treeid.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Action;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Link;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;
import treeid.tree.BringUpResult.Settling;
import treeid.tree.diagnosis.Cutoff;
import treeid.tree.software.NodeSoftware;

/** Runs a bus of standard PHYs through its plug events and all that its nodes' software does, and cuts the run into generations. */
final class Timeline implements NodeSoftware.Run {

    /** How often software looks at its PHY while the bus is busy. */
    private static final Time POLL_INTERVAL = Time.ofNanos(2000);

    /** Beyond this, a manager that goes round in a circle is stopped even before the end that was asked for. */
    private static final int MOST_GENERATIONS = 1000;

    /** The nodes of a part share these, until the next event that touches the part. */
    private record Recorders(RoundRecorder rounds, ResetRecorder reset) {}

    private final Engine engine;
    private final Bus bus;

    private final @Nullable Time until;
    private final Cabling cabling;
    private final Recorders[] recordersByNode;

    /** The recorders that the present generation began, the largest part's first. */
    private final List<ResetRecorder> begun = new ArrayList<>();

    private final List<NodeSoftware> software = new ArrayList<>();
    private final List<Generation> generations = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Time start = new Time(0);
    private String cause = "power-up";

    /** The moment of the last event that was planned, or that software has since caused. */
    private Time lastEvent = start;

    private boolean polling;

    /** Whether a node has asked for a reset that has yet to begin. */
    private boolean resetAsked;

    Timeline(Engine engine, @Nullable Time until) {
        this.engine = engine;

        this.until = until;
        bus = engine.bus();
        cabling = new Cabling(engine);
        recordersByNode = new Recorders[bus.size()];
    }

    List<Generation> run(long seed, long trial) {
        engine.listen((before, after) -> {
            recordersByNode[after.node()].rounds().changed(before, after);
            recordersByNode[after.node()].reset().changed(before, after);
        });
        engine.powerUp(seed, trial);
        StandardPhy.enableSelfId(engine);
        cabling.powerUp().forEach((moment, cables) -> plan(moment, () -> plug(cables)));
        startSoftware();
        cabling.parts().forEach(this::record);

        if (until != null) engine.runTo(StopCondition.at(until));
        for (Time from = null; until == null && !lastEvent.equals(from); ) {
            from = lastEvent;
            engine.runTo(StopCondition.at(from.plus(bus.settings().get(Setting.TIME_LIMIT)))
                    .orRest());
        }
        endGeneration(until == null ? Cutoff.TIME_LIMIT : Cutoff.UNTIL);
        software.forEach(NodeSoftware::warnOfUndone);
        return List.copyOf(generations);
    }

    Settling settling() {
        if (software.stream().anyMatch(NodeSoftware::circling)) return Settling.NEVER;
        return software.stream().allMatch(NodeSoftware::isDone) ? Settling.DONE : Settling.UNFINISHED;
    }

    List<String> warnings() {
        return warnings;
    }

    private boolean happens(Time moment) {
        return until == null || moment.compareTo(until) < 0;
    }

    private void plan(Time moment, Runnable event) {
        if (!happens(moment)) return;
        noteEvent(moment);
        engine.schedule(moment, () -> {
            event.run();
            software.forEach(NodeSoftware::startAfresh);
            letSoftwareAct();
        });
    }

    private void noteEvent(Time moment) {
        if (moment.compareTo(lastEvent) > 0) lastEvent = moment;
    }

    private void startSoftware() {
        for (NodeSettings node : bus.nodes()) {
            if (!node.node().hasSoftware()) continue;
            NodeSoftware own = new NodeSoftware(engine, node, this);
            software.add(own);
            for (Action action : node.get(Setting.AT)) plan(action.at(), () -> own.makeDue(action));
        }
        if (!software.isEmpty()) pollAt(POLL_INTERVAL);
    }

    private void letSoftwareAct() {
        if (software.isEmpty()) return;
        boolean evenInCircles = until != null && generations.size() < MOST_GENERATIONS;
        for (NodeSoftware own : software) {
            if (own.act(evenInCircles)) noteEvent(engine.now());
        }
        // A node at rest outside A0 will time out, if a later event keeps the run going.
        boolean goesOn = until != null || lastEvent.compareTo(engine.now()) > 0;
        if (IntStream.range(0, bus.size())
                .anyMatch(node ->
                        !engine.atRest(node) || (goesOn && engine.node(node).state() != PhyState.A0_IDLE)))
            pollAt(engine.now().plus(POLL_INTERVAL));
    }

    private void pollAt(Time moment) {
        if (polling) return;
        polling = true;
        engine.schedule(moment, () -> {
            polling = false;
            letSoftwareAct();
        });
    }

    private void plug(List<Integer> cables) {
        nextGeneration(cabling.describe(cables));
        cables.forEach(cabling::toggle);
        Stream<Link> links = cables.stream().map(bus.cables()::get);
        restartParts(links.flatMap(link -> Stream.of(link.node(), link.peer())).toList());
    }

    /** Requests that come before either has had its turn lead to one reset. */
    @Override
    public void beginGeneration(int node, String request) {
        if (resetAsked && begun.stream().noneMatch(ResetRecorder::hasBegun)) cause += "; " + request;
        else nextGeneration(request);
        resetAsked = true;
        restartParts(List.of(node));
    }

    private void nextGeneration(String event) {
        endGeneration(Cutoff.NEXT_EVENT);
        start = engine.now();
        cause = event;
        resetAsked = false;
        begun.clear();
    }

    /** Restarts the history and the rounds of each part that an event touches. The other parts keep their election. */
    private void restartParts(List<Integer> touched) {
        for (List<Integer> part : cabling.parts()) {
            if (Collections.disjoint(touched, part)) continue;
            part.forEach(engine::forgetHistory);
            begun.add(record(part).reset());
        }
    }

    private Recorders record(List<Integer> part) {
        Recorders recorders = new Recorders(new RoundRecorder(engine), new ResetRecorder());
        part.forEach(node -> recordersByNode[node] = recorders);
        return recorders;
    }

    private void endGeneration(Cutoff cutoff) {
        List<Link> plugged = cabling.plugged();
        List<Election> elections = new ArrayList<>();
        List<ResetKind> resets = new ArrayList<>();
        for (List<Integer> part : cabling.parts()) {
            Recorders recorders = recordersByNode[part.get(0)];
            List<ContentionRound> rounds = recorders.rounds().roundsSoFar();
            elections.add(Election.of(new PartView(engine, part, plugged), cutoff, rounds));
            resets.add(recorders.reset().kind());
        }
        // A recorder that was replaced within its generation has seen nothing.
        ResetRecorder first =
                begun.stream().filter(ResetRecorder::hasBegun).findFirst().orElseGet(ResetRecorder::new);
        List<String> told = List.copyOf(notes);
        generations.add(new Generation(
                start, cause, List.copyOf(elections), first.kind(), List.copyOf(resets), first.doubledAfter(), told));
        notes.clear();
    }

    @Override
    public void note(String text) {
        notes.add(text);
    }

    @Override
    public void warn(String text) {
        warnings.add(text);
    }

    @Override
    public List<Integer> partOf(int node) {
        Stream<List<Integer>> parts = cabling.parts().stream();
        return parts.filter(part -> part.contains(node)).findFirst().orElseThrow();
    }
}
