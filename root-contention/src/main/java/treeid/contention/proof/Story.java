package treeid.contention.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import treeid.contention.analysis.Event;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.internal.Words;

/** Tells a run in words, one line for each transition, and then what went wrong. */
final class Story {
    private final Bus bus;
    private final Moment[] latest;
    private final long[] entryTicks;
    private final List<Event> events = new ArrayList<>();

    private Story(Bus bus) {
        this.bus = bus;
        latest = bus.nodes().stream().map(Moment::atPowerUp).toArray(Moment[]::new);
        entryTicks = new long[bus.size()];
    }

    static List<Event> of(Setup setup, List<Moment> moments, Property broken, Optional<Time> repeatsFrom) {
        Story story = new Story(setup.bus());
        moments.forEach(story::tell);
        Time end = story.events.isEmpty()
                ? new Time(0)
                : story.events.get(story.events.size() - 1).time();
        String moral = repeatsFrom
                .map(time -> "all since " + time + " can repeat for ever"
                        + (broken == Property.LOOP_FOUND ? ", so the loop is never settled" : ""))
                .orElseGet(() -> story.moral(broken, Moment.ending(setup, moments)));
        story.events.add(new Event(end, moral));
        return List.copyOf(story.events);
    }

    private void tell(Moment now) {
        Moment before = latest[now.node()];
        latest[now.node()] = now;
        String name = bus.name(now.node());
        if (now.shown().loop() && !before.shown().loop())
            events.add(new Event(now.time(), name + " reaches CONFIG_TIMEOUT and sets its Loop flag"));
        PhyState state = now.shown().state();
        if (state == before.shown().state()) return;
        long ticks = now.tick() - entryTicks[now.node()];
        entryTicks[now.node()] = now.tick();
        deed(before, now, ticks)
                .ifPresent(deed -> events.add(new Event(now.time(), name + " " + deed + " (" + state.code() + ")")));
    }

    /** Empty for a step that changes no line and decides nothing. */
    private Optional<String> deed(Moment before, Moment now, long ticks) {
        PhyImage.Shown shown = now.shown();
        boolean contended = before.shown().state() == PhyState.T3_ROOT_CONTENTION;
        String rival = peers(now, now.drives().differing(before.drives()));
        Coin coin = shown.coin();
        return Optional.ofNullable(
                switch (shown.state()) {
                    case R0_RESET_START ->
                        before.shown().state() == PhyState.A0_IDLE
                                ? "begins its reset"
                                : "resets again, from " + before.shown().state().code();
                    case R1_RESET_WAIT -> "ends its reset";
                    case T1_CHILD_HANDSHAKE -> {
                        if (contended)
                            yield "has waited " + ticks + " ticks and senses a parent notify from " + rival
                                    + ", so it answers and is root";
                        String accepts =
                                shown.children() == 0 ? "" : "accepts " + peers(now, shown.children()) + " and ";
                        yield accepts
                                + (shown.parents() == 0
                                        ? "is root"
                                        : "asks " + peers(now, shown.parents()) + " to be its parent");
                    }
                    case T2_PARENT_HANDSHAKE ->
                        contended
                                ? "has waited " + ticks + " ticks and senses an idle line, so it asks " + rival
                                        + " again"
                                : null;
                    case T3_ROOT_CONTENTION ->
                        "senses that " + rival + " asks too, backs off"
                                + (coin == null ? "" : " and throws " + coin.word());
                    case S0_SELF_ID_START ->
                        shown.parents() == 0
                                ? "is done, as root"
                                : "is done, as a child of " + peers(now, shown.parents());
                    default -> null;
                });
    }

    private String peers(Moment at, int ports) {
        List<String> names = bus.links(at.node()).stream()
                .filter(link -> (ports >>> link.port() & 1) != 0)
                .map(link -> bus.name(link.peer()))
                .toList();
        return names.isEmpty() ? "its rival" : Words.list(names);
    }

    private String moral(Property broken, Ending ending) {
        if (broken == Property.NO_FALSE_LOOP)
            return names(ending.falseAlarms().stream()) + " timed out, but on no loop";
        if (broken == Property.LOOP_FOUND)
            return names(ending.missedAlarms().stream()) + " never timed out, though on or between loops";
        if (ending.roots().size() > 1)
            return names(ending.roots().stream().mapToInt(Integer::intValue)) + " are each root";
        if (ending.allInS0())
            return ending.roots().isEmpty()
                    ? "all nodes are done, and none is root"
                    : "the ends of " + bus.describe(ending.disputedCable().orElseThrow())
                            + " disagree on which is the parent";
        return "the bus is at rest, with "
                + Words.list(IntStream.range(0, bus.size())
                        .filter(node -> !ending.nodes().get(node).state().followsTreeIdentify())
                        .mapToObj(node -> bus.name(node) + " in "
                                + ending.nodes().get(node).state().code())
                        .toList());
    }

    private String names(IntStream nodes) {
        return Words.list(nodes.mapToObj(bus::name).toList());
    }
}
