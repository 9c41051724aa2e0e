package treeid.serial.monitor;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.S1_SELF_ID_GRANT;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.serial.monitor.Exit.ALWAYS;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import treeid.phy.Coin;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Rx;
import treeid.phy.Tx;
import treeid.serial.monitor.LineHistory.Stretch;

/**
 * The standard's transitions of reset and tree identify, as what a PHY may do and what it must do.
 *
 * @param unseenPorts whether the node may have ports that are not watched. It may then be waiting for one of them, or
 *     be reset through one, so much is allowed and little is due.
 */
record Exits(int connected, Limits limits, boolean initiator, boolean unseenPorts) {
    private static final Position R0 = Position.of(R0_RESET_START);
    private static final Position R1 = Position.of(R1_RESET_WAIT);
    private static final Position T0 = Position.of(T0_TREE_ID_START);

    List<Exit> of(Position from, ChildMarks marks) {
        PhyState state = from.state();
        List<Exit> exits = new ArrayList<>();
        if (state.phase() != PhyState.Phase.RESET) {
            Predicate<Stretch> reset = stretch -> resetting(from, stretch) != 0;
            exits.add(Exit.when(reset, R0, Rule.RESET_SPREAD, "on sensing BUS_RESET in " + state.code()));
        }
        exits.addAll(
                switch (state) {
                    case A0_IDLE ->
                        List.of(Exit.when(ALWAYS, R0, Rule.POWER_UP, "from an initiator")
                                .optionalIf(!initiator));
                    case R0_RESET_START ->
                        List.of(Exit.after(limits.resetTime(), R1, Rule.RESET_LENGTH, "at the end of the reset"));
                    case R1_RESET_WAIT -> fromR1();
                    case T0_TREE_ID_START -> fromT0(marks);
                    case T1_CHILD_HANDSHAKE ->
                        List.of(
                                letGo(stretch -> holding(from, stretch) == 0, from.in(T2_PARENT_HANDSHAKE)),
                                timeOut(from));
                    case T2_PARENT_HANDSHAKE -> from.parent() == 0 ? fromT2AsRoot(from) : fromT2(from);
                    case T3_ROOT_CONTENTION -> fromT3(from);
                    case S0_SELF_ID_START -> fromS0(from);
                    default -> List.<Exit>of();
                });
        boolean anyReset = unseenPorts || (state == S1_SELF_ID_GRANT && connected != 0);
        if (anyReset && state != R0_RESET_START) exits.add(Exit.optional(ALWAYS, R0, Rule.RESET_SPREAD, ""));
        return exits;
    }

    /** The ports that sense BUS_RESET. In self-ID the node's own drive is not known. */
    int resetting(Position at, Stretch stretch) {
        return sensing(at.state() == S1_SELF_ID_GRANT ? Position.of(A0_IDLE) : at, Rx.BUS_RESET, stretch);
    }

    /** The ports that keep a node in R1. */
    int busy(Stretch stretch) {
        return connected & ~stretch.heard.having(Tx.IDLE) & ~ChildMarks.asking(stretch);
    }

    /** The child ports that keep a node in T1. */
    int holding(Position at, Stretch stretch) {
        return at.children() & ~sensing(at, Rx.CHILD_HANDSHAKE, stretch);
    }

    private int sensing(Position at, Rx state, Stretch stretch) {
        return connected & at.drives(connected).sensing(state, stretch.heard);
    }

    private Predicate<Stretch> parentSenses(Position at, Rx state) {
        return stretch -> (sensing(at, state, stretch) & at.parent()) != 0;
    }

    private List<Exit> fromR1() {
        Exit goOn = Exit.when(stretch -> busy(stretch) == 0, T0, Rule.RESET_WAIT, "once the peers are idle");
        Exit again = Exit.after(limits.resetWait(), R0, Rule.RESET_WAIT, "at the end of RESET_WAIT");
        return List.of(goOn.optionalIf(unseenPorts), again);
    }

    private List<Exit> fromT0(ChildMarks marks) {
        List<Exit> exits = new ArrayList<>(List.of(toT1(marks, 0, Rule.ROOT, "once every peer has asked")));
        PortSets.each(connected).forEach(port -> {
            if (connected == 1 << port) exits.add(toT1(marks, connected, Rule.LEAF, "from a leaf"));
            else exits.add(toT1(marks, 1 << port, Rule.BRANCH, "once only port " + port + " is undecided"));
        });
        return exits;
    }

    /** The hold-off of force_root delays only a node that has a parent to ask. */
    private Exit toT1(ChildMarks marks, int parent, Rule rule, String cause) {
        int children = connected & ~parent;
        Position to = new Position(T1_CHILD_HANDSHAKE, children, parent, false);
        Predicate<Stretch> allowed =
                stretch -> (children & ~marks.possible(stretch)) == 0 && (marks.certain(stretch) & parent) == 0;
        Predicate<Stretch> due = stretch -> (children & ~marks.certain(stretch)) == 0;
        TickWindow holdOff = parent == 0 ? null : limits.holdOff().orElse(null);
        return new Exit(to, rule, cause, allowed, due, true, holdOff, null).optionalIf(unseenPorts);
    }

    private Exit letGo(Predicate<Stretch> lines, Position to) {
        return Exit.when(lines, to, Rule.CHILD_HANDSHAKE, "once the children have let go")
                .optionalIf(unseenPorts);
    }

    /** With unseen ports, one of them may be the parent. A root may leave S0 before its pins show it. */
    private List<Exit> fromT2AsRoot(Position from) {
        return List.of(letGo(ALWAYS, from.in(S0_SELF_ID_START)), grant(from));
    }

    private List<Exit> fromT2(Position from) {
        Predicate<Stretch> answered = parentSenses(from, Rx.PARENT_HANDSHAKE);
        Predicate<Stretch> clashed = parentSenses(from, Rx.ROOT_CONTENTION);
        Position contending = new Position(T3_ROOT_CONTENTION, from.children(), from.parent(), true);
        Rule backOff = from.retried() ? Rule.CONTENTION_TIE : Rule.CONTENTION_START;
        return List.of(
                Exit.when(answered, from.in(S0_SELF_ID_START), Rule.PARENT_HANDSHAKE, "on sensing RX_PARENT_HANDSHAKE"),
                Exit.when(clashed, contending, backOff, "on sensing RX_ROOT_CONTENTION"),
                timeOut(from));
    }

    /** The coin is not known, so only the end of the longer wait is compulsory. T1's entry action may take one more step. */
    private List<Exit> fromT3(Position from) {
        Predicate<Stretch> idle = parentSenses(from, Rx.IDLE);
        Predicate<Stretch> asked = parentSenses(from, Rx.PARENT_NOTIFY);
        Predicate<Stretch> either = idle.or(asked);
        Position child = from.in(T2_PARENT_HANDSHAKE);
        Position root = new Position(T1_CHILD_HANDSHAKE, connected, 0, true);
        double longest = limits.fast().span(limits.slow()).maxTicks();
        List<Exit> exits = new ArrayList<>();
        for (Coin coin : Coin.values()) {
            TickWindow wait = limits.contentionWait(coin);
            exits.add(new Exit(child, Rule.CONTENTION_CHILD, "on an idle line", idle, either, false, wait, coin));
            String when = "when the rival has asked again";
            TickWindow asRoot = wait.extended(Limits.STEP_TICKS);
            exits.add(new Exit(
                    root, Rule.CONTENTION_ROOT, when, asked, either, wait.maxTicks() == longest, asRoot, coin));
        }
        return exits;
    }

    private List<Exit> fromS0(Position from) {
        Predicate<Stretch> selfIdBegins = unseenPorts || connected == 0
                ? ALWAYS
                : parentSenses(from, Rx.SELF_ID_GRANT).or(parentSenses(from, Rx.DATA_PREFIX));
        Position selfId = new Position(S1_SELF_ID_GRANT, 0, from.parent(), false);
        Exit goOn = Exit.optional(selfIdBegins, selfId, Rule.PARENT_HANDSHAKE, "");
        return from.parent() == 0 ? List.of(timeOut(from), goOn, grant(from)) : List.of(timeOut(from), goOn);
    }

    private static Exit grant(Position root) {
        return Exit.optional(
                ALWAYS, root.in(S1_SELF_ID_GRANT), Rule.CHILD_HANDSHAKE, "from a root that begins self-ID");
    }

    private Exit timeOut(Position from) {
        String cause = "at MAX_ARB_STATE_TIME in " + from.state().code();
        return Exit.after(limits.stateTimeout(), R0, Rule.STATE_TIMEOUT, cause);
    }
}
