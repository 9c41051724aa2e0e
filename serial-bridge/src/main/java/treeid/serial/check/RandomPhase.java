package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.BUS_RESET;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import treeid.phy.Coin;
import treeid.phy.Tx;
import treeid.serial.Trait;

/**
 * Looks for what no planned case aims at: history, coincidences and age. Its episodes expect nothing. They only lead the rig
 * somewhere, and the monitor judges whatever happens.
 */
final class RandomPhase {
    /** A rig that fails so many episodes has shown its fault, and would only show it again. */
    private static final int MOST_FAILED_EPISODES = 4;

    private static final int RACES_IN_AN_EPISODE = 50;

    /** A race meets the end of a wait only if the coin falls that way. */
    private static final int REPEATS_FOR_A_WAIT = 4;

    private static final int TRIES_FOR_A_COIN = 24;
    private static final int PARKED_TICKS = 200;
    private static final int HISTORY_ELECTIONS = 260;
    private static final int NOISY_ELECTIONS = 16;
    private static final List<Tx> DRIVES = List.of(BUS_RESET, PARENT_NOTIFY, CHILD_NOTIFY, IDLE);

    /** The ways in which an election goes, from R0 until the next reset. */
    private static final List<Consumer<Script>> COURSES = List.of(
            s -> s.root().reach(S0_SELF_ID_START),
            s -> s.reach(S0_SELF_ID_START),
            s -> s.reach(T2_PARENT_HANDSHAKE).rounds(s.between(0, 2)).win().finish(),
            s -> s.reach(T2_PARENT_HANDSHAKE).rounds(s.between(1, 3)).accept(),
            s -> s.reach(T0_TREE_ID_START).pass(s.between(0, 1) * 9000L),
            s -> s.anyRoles().reach(T1_CHILD_HANDSHAKE),
            s -> s.reach(T2_PARENT_HANDSHAKE),
            s -> s.reach(T3_ROOT_CONTENTION),
            s -> s.reach(T2_PARENT_HANDSHAKE).await(R0_RESET_START),
            RandomPhase::noise);

    /** A second change, on the parent's port or a child's, some ticks after a trigger. A leaf takes steps that a branch does not. */
    private record Race(Trigger trigger, Tx drive, boolean onChild, boolean asLeaf, int offsetTicks) {
        boolean forcesRoot() {
            return trigger == Trigger.FORCE_ROOT_TIMEOUT;
        }
    }

    private final Campaign campaign;
    private final Tester tester;
    private final Random random;
    private final List<Trigger> triggers;
    private final int branchPorts;

    /** As they were measured on the pins. */
    private final Map<Trigger, Long> timerTicks = new EnumMap<>(Trigger.class);

    private long latencyTicks = 1;
    private int failedEpisodes;

    RandomPhase(Campaign campaign, Tester tester, long seed, boolean forceRoot) {
        this.campaign = campaign;
        this.tester = tester;
        branchPorts = Math.min(3, tester.portCount());
        random = new Random(new SplittableRandom(seed).split().nextLong());
        triggers = Arrays.stream(Trigger.values())
                .filter(trigger -> trigger.leastPorts <= tester.portCount()
                        && (forceRoot || trigger != Trigger.FORCE_ROOT_TIMEOUT))
                .toList();
    }

    /** Plays one whole round, or as much as is wanted. Says whether it got to the end. */
    boolean run(BooleanSupplier wanted, DoubleConsumer progress) {
        List<Runnable> episodes = new ArrayList<>();
        triggers.stream().filter(Trigger.TIMERS::contains).forEach(timer -> episodes.add(() -> measureAndAge(timer)));
        episodes.add(this::history);
        for (int ports : List.of(1, branchPorts))
            episodes.add(() -> elections(ports, false, Collections.nCopies(NOISY_ELECTIONS, RandomPhase::noise)));
        for (List<Race> races : dealtRaces()) episodes.add(() -> race(races));
        for (int done = 0; done < episodes.size(); done++) {
            if (!wanted.getAsBoolean() || failedEpisodes >= MOST_FAILED_EPISODES) return false;
            episodes.get(done).run();
            progress.accept((done + 1.0) / episodes.size());
        }
        return true;
    }

    private Episode play(List<EpisodeStep> steps) {
        Episode episode = campaign.playCounted(steps);
        if (!episode.violations().isEmpty()) failedEpisodes++;
        return episode;
    }

    /** Measures a timer after a rest in T3, which has no time-out. Longer rests then lay it across each power of two. */
    private void measureAndAge(Trigger timer) {
        for (int tries = 0; tries < TRIES_FOR_A_COIN; tries++) {
            Script script = campaign.script().fewPorts(timer.leastPorts);
            script.forceRoot(timer == Trigger.FORCE_ROOT_TIMEOUT).pFast(timer == Trigger.FAST_WAIT ? 1 : 0);
            script.powerUp(true).reach(T3_ROOT_CONTENTION).stall();
            int rest = script.steps().size();
            script.pass(PARKED_TICKS).reset(script.parent()).then(timer.setUp);
            int start = script.steps().size();
            Episode episode = play(script.then(timer.fire).steps());
            if (!episode.whole()) return;
            Coin coin = timer.coin();
            if (coin != null && !episode.coins().equals(List.of(coin))) continue;
            // The two steps after the rest are the reset, and the wait for its answer.
            latencyTicks = episode.tickAfter(rest + 2) - episode.tickAfter(rest);
            long startTick = episode.tickAfter(start - 1);
            long ticks = episode.tickAfter(episode.steps().size() - 1) - startTick;
            timerTicks.put(timer, ticks);
            // Running every edge up to a higher tick would take a rig minutes.
            for (int bits : tester.rig().has(Trait.EDGE_BY_EDGE) ? List.of(15, 16, 20) : List.of(15, 16, 20, 30)) {
                List<EpisodeStep> aged = new ArrayList<>(episode.steps());
                aged.set(rest, new EpisodeStep.Wait(Math.max(1, PARKED_TICKS + (1L << bits) - startTick - ticks / 2)));
                aged.add(new EpisodeStep.Wait(Script.OUTLASTS_A_WAIT_TICKS));
                if (!play(aged).whole()) return;
            }
            return;
        }
    }

    /** More elections in one power-up than a byte counts. Each course follows each, and then the roles change every time. */
    private void history() {
        List<Consumer<Script>> courses = new ArrayList<>(COURSES);
        Collections.shuffle(courses, random);
        List<Consumer<Script>> order = new ArrayList<>();
        for (int one = 0; one < courses.size(); one++) {
            for (int other = one; other < courses.size(); other++)
                order.addAll(List.of(courses.get(one), courses.get(other)));
            order.add(courses.get(one));
        }
        while (order.size() < HISTORY_ELECTIONS) order.add(order.size() % 2 == 0 ? COURSES.get(0) : COURSES.get(1));
        elections(branchPorts, false, order);
    }

    /** Each course leads from R0, with a parent that is drawn anew, and a reset then ends it. */
    private void elections(int ports, boolean forceRoot, List<Consumer<Script>> courses) {
        Script script = campaign.script().fewPorts(ports).forceRoot(forceRoot);
        script.powerUp(true).await(R0_RESET_START);
        for (Consumer<Script> course : courses) {
            script.parent(script.anyOf(script.connected())).then(course);
            script.delay().reset(script.anyOf(script.connected()));
        }
        play(script.steps());
    }

    /**
     * Any line states, each at rest, since a PHY's delays could show a quick run of them in another order. Several ports get one change,
     * for they may lag each other.
     */
    private static void noise(Script script) {
        script.reach(script.oneOf(Script.DEPTHS));
        for (int changes = script.children() == 0 ? script.between(3, 6) : 1; changes > 0; changes--) {
            script.pass(Script.OUTLASTS_A_WAIT_TICKS);
            script.feed(script.anyOf(script.children()), anyDrive(script)).fromParent(anyDrive(script));
        }
        script.pass(Script.OUTLASTS_A_WAIT_TICKS);
    }

    /** Mostly one of tree identify. */
    private static Tx anyDrive(Script script) {
        return script.oneOf(
                script.between(0, 2) == 0 ? List.of(Tx.values()) : List.of(IDLE, PARENT_NOTIFY, CHILD_NOTIFY));
    }

    /** Each trigger with each drive on each kind of port. Those that can share a power-up are dealt into episodes. */
    private List<List<Race>> dealtRaces() {
        List<Race> races = new ArrayList<>();
        for (Trigger trigger : triggers) {
            for (Tx drive : DRIVES) {
                for (boolean onChild : branchPorts > 1 ? List.of(false, true) : List.of(false)) {
                    // A peer answers only a notify that it can have heard.
                    if (drive == CHILD_NOTIFY && (onChild || !Trigger.WHILE_ASKING.contains(trigger))) continue;
                    boolean asks = drive == BUS_RESET || drive == PARENT_NOTIFY;
                    List<Integer> offsets =
                            new ArrayList<>(Collections.nCopies(trigger.coin() == null ? 1 : REPEATS_FOR_A_WAIT, 0));
                    if (asks) offsets.addAll(List.of(-1, 1, 2, 3));
                    for (int offset : offsets) {
                        if (branchPorts > 1) races.add(new Race(trigger, drive, onChild, false, offset));
                        if (!onChild && trigger.leastPorts == 1 && (asks || branchPorts == 1))
                            races.add(new Race(trigger, drive, false, true, offset));
                    }
                }
            }
        }
        Collections.shuffle(races, random);
        Map<List<Boolean>, List<Race>> kinds = races.stream()
                .collect(Collectors.groupingBy(
                        race -> List.of(race.forcesRoot(), race.asLeaf()), LinkedHashMap::new, Collectors.toList()));
        return kinds.values().stream()
                .flatMap(alike -> IntStream.iterate(0, from -> from < alike.size(), from -> from + RACES_IN_AN_EPISODE)
                        .mapToObj(from -> alike.subList(from, Math.min(alike.size(), from + RACES_IN_AN_EPISODE))))
                .toList();
    }

    private void race(List<Race> races) {
        List<Consumer<Script>> courses = new ArrayList<>();
        for (Race race : races) {
            if (!Trigger.TIMERS.contains(race.trigger()) || timerTicks.containsKey(race.trigger()))
                courses.add(script -> write(race, script));
        }
        elections(races.get(0).asLeaf() ? 1 : branchPorts, races.get(0).forcesRoot(), courses);
    }

    private void write(Race race, Script script) {
        Trigger trigger = race.trigger();
        int port = race.onChild() ? script.anyOf(script.children()) : script.parent();
        script.then(trigger.setUp);
        Long ticks = timerTicks.get(trigger);
        if (ticks != null)
            script.pass(ticks - latencyTicks + race.offsetTicks()).feed(port, race.drive());
        else if (race.offsetTicks() < 0)
            script.feed(port, race.drive()).pass(-race.offsetTicks()).then(trigger.fire);
        else script.then(trigger.fire).pass(race.offsetTicks()).feed(port, race.drive());
        // A notify that was lost in T0 shows only when the other children have asked.
        script.pass(Script.OUTLASTS_A_WAIT_TICKS)
                .feed(race.drive() == BUS_RESET ? 0 : script.children() & ~port, PARENT_NOTIFY);
    }
}
