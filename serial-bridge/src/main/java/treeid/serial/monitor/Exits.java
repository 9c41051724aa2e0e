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

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import treeid.phy.Coin;
import treeid.phy.PhyState;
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

    List<Exit> of(Position from, ChildMarks marks) {
        List<Exit> exits = new ArrayList<>();
        if (from.state().phase() != PhyState.Phase.RESET)
            exits.add(Exit.when(
                    stretch -> resetting(from, stretch) != 0,
                    R0,
                    Rule.RESET_SPREAD,
                    "on sensing BUS_RESET in " + from.state().code()));
        exits.addAll(
                switch (from.state()) {
                    case A0_IDLE ->
                        List.of(Exit.when(Exit.ALWAYS, R0, Rule.POWER_UP, "from an initiator")
                                .optionalIf(!initiator));
                    case R0_RESET_START ->
                        List.of(Exit.when(
                                        Exit.ALWAYS,
                                        Position.of(R1_RESET_WAIT),
                                        Rule.RESET_LENGTH,
                                        "at the end of the reset")
                                .after(limits.resetTime()));
                    case R1_RESET_WAIT -> fromR1();
                    case T0_TREE_ID_START -> fromT0(marks);
                    case T1_CHILD_HANDSHAKE -> fromT1(from);
                    case T2_PARENT_HANDSHAKE -> from.parent() == 0 ? fromT2AsRoot(from) : fromT2(from);
                    case T3_ROOT_CONTENTION -> fromT3(from);
                    case S0_SELF_ID_START -> fromS0(from);
                    default -> List.<Exit>of();
                });
        boolean anyReset = unseenPorts || (from.state() == S1_SELF_ID_GRANT && connected != 0);
        if (anyReset && from.state() != R0_RESET_START)
            exits.add(Exit.when(Exit.ALWAYS, R0, Rule.RESET_SPREAD, "").optionalIf(true));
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
        return List.of(
                Exit.when(
                                stretch -> busy(stretch) == 0,
                                Position.of(T0_TREE_ID_START),
                                Rule.RESET_WAIT,
                                "once the peers are idle")
                        .optionalIf(unseenPorts),
                Exit.when(Exit.ALWAYS, R0, Rule.RESET_WAIT, "at the end of RESET_WAIT")
                        .after(limits.resetWait()));
    }

    private List<Exit> fromT0(ChildMarks marks) {
        Predicate<Stretch> allAsked = stretch -> (connected & ~marks.certain(stretch)) == 0;
        List<Exit> exits = new ArrayList<>();
        exits.add(new Exit(
                        new Position(T1_CHILD_HANDSHAKE, connected, 0, false),
                        Rule.ROOT,
                        "once every peer has asked",
                        stretch -> (connected & ~marks.possible(stretch)) == 0,
                        allAsked,
                        true,
                        null,
                        null)
                .optionalIf(unseenPorts));
        PortSets.each(connected).forEach(port -> {
            int parent = 1 << port;
            int children = connected & ~parent;
            exits.add(new Exit(
                            new Position(T1_CHILD_HANDSHAKE, children, parent, false),
                            children == 0 ? Rule.LEAF : Rule.BRANCH,
                            children == 0 ? "from a leaf" : "once only port " + port + " is undecided",
                            stretch -> (children & ~marks.possible(stretch)) == 0
                                    && (marks.certain(stretch) & parent) == 0,
                            stretch -> (children & ~marks.certain(stretch)) == 0,
                            true,
                            limits.holdOff().orElse(null),
                            null)
                    .optionalIf(unseenPorts));
        });
        return exits;
    }

    private List<Exit> fromT1(Position from) {
        return List.of(
                Exit.when(
                                stretch -> holding(from, stretch) == 0,
                                from.in(T2_PARENT_HANDSHAKE),
                                Rule.CHILD_HANDSHAKE,
                                "once the children have let go")
                        .optionalIf(unseenPorts),
                timeOut(from));
    }

    /** With unseen ports, one of them may be the parent. A root may leave S0 before its pins show it. */
    private List<Exit> fromT2AsRoot(Position from) {
        return List.of(
                Exit.when(Exit.ALWAYS, from.in(S0_SELF_ID_START), Rule.CHILD_HANDSHAKE, "once the children have let go")
                        .optionalIf(unseenPorts),
                grant(from));
    }

    private List<Exit> fromT2(Position from) {
        return List.of(
                Exit.when(
                        parentSenses(from, Rx.PARENT_HANDSHAKE),
                        from.in(S0_SELF_ID_START),
                        Rule.PARENT_HANDSHAKE,
                        "on sensing RX_PARENT_HANDSHAKE"),
                Exit.when(
                        parentSenses(from, Rx.ROOT_CONTENTION),
                        new Position(T3_ROOT_CONTENTION, from.children(), from.parent(), true),
                        from.retried() ? Rule.CONTENTION_TIE : Rule.CONTENTION_START,
                        "on sensing RX_ROOT_CONTENTION"),
                timeOut(from));
    }

    /** The coin is not known, so only the end of the longer wait is compulsory. T1's entry action may take one more step. */
    private List<Exit> fromT3(Position from) {
        Predicate<Stretch> idle = parentSenses(from, Rx.IDLE);
        Predicate<Stretch> asked = parentSenses(from, Rx.PARENT_NOTIFY);
        Predicate<Stretch> either = idle.or(asked);
        Position root = new Position(T1_CHILD_HANDSHAKE, connected, 0, true);
        double longest = limits.fast().span(limits.slow()).maxTicks();
        List<Exit> exits = new ArrayList<>();
        for (Coin coin : Coin.values()) {
            TickWindow wait = limits.contentionWait(coin);
            exits.add(new Exit(
                    from.in(T2_PARENT_HANDSHAKE),
                    Rule.CONTENTION_CHILD,
                    "on an idle line",
                    idle,
                    either,
                    false,
                    wait,
                    coin));
            exits.add(new Exit(
                    root,
                    Rule.CONTENTION_ROOT,
                    "when the rival has asked again",
                    asked,
                    either,
                    wait.maxTicks() == longest,
                    wait.extended(Limits.STEP_TICKS),
                    coin));
        }
        return exits;
    }

    private List<Exit> fromS0(Position from) {
        Predicate<Stretch> selfIdBegins = unseenPorts || connected == 0
                ? Exit.ALWAYS
                : parentSenses(from, Rx.SELF_ID_GRANT).or(parentSenses(from, Rx.DATA_PREFIX));
        Exit goOn = Exit.when(
                        selfIdBegins,
                        new Position(S1_SELF_ID_GRANT, 0, from.parent(), false),
                        Rule.PARENT_HANDSHAKE,
                        "")
                .optionalIf(true);
        return from.parent() == 0 ? List.of(timeOut(from), goOn, grant(from)) : List.of(timeOut(from), goOn);
    }

    private static Exit grant(Position root) {
        return Exit.when(
                        Exit.ALWAYS, root.in(S1_SELF_ID_GRANT), Rule.CHILD_HANDSHAKE, "from a root that begins self-ID")
                .optionalIf(true);
    }

    private Exit timeOut(Position from) {
        return Exit.when(
                        Exit.ALWAYS,
                        R0,
                        Rule.STATE_TIMEOUT,
                        "at MAX_ARB_STATE_TIME in " + from.state().code())
                .after(limits.stateTimeout());
    }
}
