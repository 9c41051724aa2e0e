package treeid.tree.software;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import treeid.phy.bus.Action;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Manager;
import treeid.phy.bus.NodeSettings;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Engine;
import treeid.support.Words;
import treeid.tree.machine.PhyLink;
import treeid.tree.selfid.ConfigPacket;
import treeid.tree.selfid.SelfId;

/** One node's software in a run: its actions in turn, and between them its bus manager. */
public final class NodeSoftware {
    /** Meeting the very same self-IDs, with no try used up, so often shows that the manager goes round in a circle. */
    private static final int REPEATS_OF_A_CIRCLE = 3;

    /** A circle can also be too irregular to repeat soon. */
    private static final int MOST_RESETS = 40;

    /** What the software needs of the run around it. */
    public interface Run {
        /** To be called before the PHY is asked. */
        void beginGeneration(int node, String cause);

        void note(String text);

        void warn(String text);

        /** The nodes that are cabled to this one, itself among them, in rising order. */
        List<Integer> partOf(int node);
    }

    private final Engine engine;
    private final Bus bus;
    private final NodeSettings node;
    private final PhyLink link;
    private final Run run;
    private final Deque<Action> due = new ArrayDeque<>();
    private final @Nullable LinuxManager manager;
    private final List<List<Object>> decisions = new ArrayList<>();
    private int managedGeneration;

    /** The reset that is to follow the manager's packet. */
    private Optional<LinuxManager.Step> followUp = Optional.empty();

    private boolean circling;

    public NodeSoftware(Engine engine, NodeSettings node, Run run) {
        this.engine = engine;
        this.node = node;
        bus = engine.bus();
        link = new PhyLink(engine, node.index());
        this.run = run;
        manager = node.get(Setting.MANAGER) == Manager.LINUX ? new LinuxManager(node.get(Setting.REPAIR)) : null;
    }

    public void makeDue(Action action) {
        due.add(action);
    }

    /** Something from outside has changed the bus, so the manager may settle it after all. */
    public void startAfresh() {
        decisions.clear();
        circling = false;
    }

    /** Whether its manager was found to reset the bus for ever. */
    public boolean circling() {
        return circling;
    }

    /** Whether its manager, if it is the one in charge, has seen the latest self-IDs and wants no further reset. */
    public boolean isDone() {
        return manager == null
                || !isFirstManager()
                || (link.generation() == managedGeneration && followUp.isEmpty() && !circling && link.ready());
    }

    /**
     * Does the next thing that the PHY is ready for, and says whether there was one.
     *
     * @param evenInCircles whether a manager that goes round in a circle is left to
     */
    public boolean act(boolean evenInCircles) {
        if (due.peek() instanceof Action.LongReset) {
            due.remove();
            reset(false, "");
            return true;
        }
        if (!link.ready()) return false;
        if (followUp.isPresent()) {
            boolean wantsShort = followUp.get() == LinuxManager.Step.SHORT_RESET;
            followUp = Optional.empty();
            // A reset that came in between makes the packet void.
            if (link.generation() == managedGeneration) reset(wantsShort, ", as manager");
            return true;
        }
        if (!due.isEmpty()) {
            if (due.remove() instanceof Action.Configure configure) send(configure);
            else reset(true, "");
            return true;
        }
        if (manager == null || link.generation() == managedGeneration) return false;
        return isFirstManager() && manage(manager, evenInCircles);
    }

    private void reset(boolean wantsShort, String role) {
        boolean isShort = wantsShort && link.hasIsbr();
        String cause = node.name() + " asks for a " + (isShort ? "short" : "long") + " reset" + role;
        run.beginGeneration(
                node.index(), isShort == wantsShort ? cause : cause + ", since a 1995 PHY has no short one");
        if (isShort) link.setIsbr();
        else link.setIbr();
    }

    private void send(Action.Configure action) {
        OptionalInt rootId = OptionalInt.empty();
        if (action.root().isPresent()) {
            int root = bus.topology().indexOf(action.root().get());
            if (run.partOf(node.index()).contains(root)) rootId = new PhyLink(engine, root).phyId();
            if (rootId.isEmpty()) {
                run.warn(node.name() + " did not do '" + action + "', since " + bus.name(root)
                        + " had no ID on its bus then");
                return;
            }
        }
        ConfigPacket packet = new ConfigPacket(rootId, action.gapCount());
        link.send(packet);
        List<String> contents = new ArrayList<>();
        action.root().ifPresent(root -> contents.add(root + " as root"));
        action.gapCount().ifPresent(count -> contents.add("gap count " + count));
        run.note(node.name() + " configures " + Words.list(contents) + " (packet "
                + HexFormat.of().toHexDigits(packet.quadlet()) + ")");
    }

    /** Of several managers one wins BUS_MANAGER_ID. That takes a link layer, so here it is the first in the bus's order. */
    private boolean isFirstManager() {
        return run.partOf(node.index()).stream()
                .takeWhile(other -> other != node.index())
                .allMatch(other -> bus.nodes().get(other).get(Setting.MANAGER) == Manager.NONE);
    }

    private boolean manage(LinuxManager policy, boolean evenInCircles) {
        managedGeneration = link.generation();
        List<SelfId> nodes = link.selfIds();
        int rootId = nodes.get(nodes.size() - 1).phyId();
        int ownId = link.phyId().orElseThrow();
        LinuxManager.Decision decision = policy.decide(
                nodes, ownId, managedGeneration, () -> withId(rootId).get(Setting.CYCLE_MASTER));
        String text =
                ManagerText.of(node.name(), decision, nodes, id -> withId(id).name());
        if (decision.step() == LinuxManager.Step.NOTHING || decision.step() == LinuxManager.Step.GIVE_UP) {
            circling = false;
            run.note(text);
            if (decision.step() == LinuxManager.Step.GIVE_UP) run.warn(text);
            return false;
        }
        List<Object> situation = List.of(nodes.stream().map(SelfId::quadlets).toList(), decision);
        decisions.add(situation);
        circling |=
                Collections.frequency(decisions, situation) >= REPEATS_OF_A_CIRCLE || decisions.size() > MOST_RESETS;
        if (circling && !evenInCircles) {
            run.note(node.name() + ", the manager, would now do again what it has done before, to no avail");
            return false;
        }
        run.note(text);
        link.send(new ConfigPacket(OptionalInt.of(decision.root()), OptionalInt.of(decision.gapCount())));
        followUp = Optional.of(decision.step());
        return true;
    }

    private NodeSettings withId(int phyId) {
        for (int other : run.partOf(node.index())) {
            if (new PhyLink(engine, other).phyId().equals(OptionalInt.of(phyId)))
                return bus.nodes().get(other);
        }
        return node;
    }

    /** Warns of the actions that fell due and could not be done. */
    public void warnOfUndone() {
        due.forEach(action -> run.warn(node.name() + " never did '" + action + "', since self-ID had not ended"));
    }
}
