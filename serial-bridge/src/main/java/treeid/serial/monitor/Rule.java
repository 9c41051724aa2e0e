package treeid.serial.monitor;

import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.support.Words;

/** What a PHY is judged by. Each is a check of {@code rig check}, in this order. */
public enum Rule {
    RESET_LENGTH(Certainty.GOOD, "A reset lasts RESET_TIME on every port"),
    RESET_SPREAD(Certainty.RETOLD, "A node that senses BUS_RESET resets"),
    RESET_WAIT(Certainty.RETOLD, "R1 lasts until the peers have ended their reset"),
    LEAF(Certainty.RETOLD, "A node with one port asks for a parent"),
    BRANCH(Certainty.RETOLD, "A node asks for a parent once all its other ports have children"),
    ROOT(Certainty.RETOLD, "A node with a child on every port is root"),
    PARENT_HANDSHAKE(Certainty.RETOLD, "A child notifies until it senses RX_PARENT_HANDSHAKE"),
    CHILD_HANDSHAKE(Certainty.RETOLD, "A parent answers until it senses RX_CHILD_HANDSHAKE"),
    CONTENTION_START(Certainty.GOOD, "A node that senses RX_ROOT_CONTENTION backs off on that port"),
    CONTENTION_CHILD(Certainty.GOOD, "A contender that finds the line idle asks again"),
    CONTENTION_ROOT(Certainty.GOOD, "A contender that finds a parent notify becomes root"),
    CONTENTION_TIE(Certainty.GOOD, "A second clash starts a new round"),
    FAST_WAIT(Certainty.GOOD, "A fast coin waits ROOT_CONTEND_FAST"),
    SLOW_WAIT(Certainty.GOOD, "A slow coin waits ROOT_CONTEND_SLOW"),
    END_OF_WAIT(Certainty.GOOD, "The line counts only at the end of the wait"),
    FORCE_ROOT(Certainty.RETOLD, "force_root holds the last parent notify back for FORCE_ROOT_TIMEOUT"),
    LOOP_TIMEOUT(Certainty.RETOLD, "CONFIG_TIMEOUT in T0 sets the Loop flag, and T0 goes on"),
    STATE_TIMEOUT(Certainty.RETOLD, "A handshake that lasts MAX_ARB_STATE_TIME resets the bus"),
    UNCONNECTED_PORTS(Certainty.RETOLD, "A port with no cable senses and drives nothing"),
    POWER_UP(Certainty.PROTOCOL, "POWER_UP clears the PHY, and an initiator then resets the bus"),
    GIVEN_TIMERS(Certainty.PROTOCOL, "A rig without timers of its own uses those in POWER_UP"),
    REPORTED_STATE(Certainty.PROTOCOL, "The reported state and roles are those that the pins show"),
    REPORTED_FLAGS(Certainty.PROTOCOL, "The flags tell of the Loop flag, the coin and a running timer"),
    COIN_BIAS(Certainty.GOOD, "The short wait comes with chance p_fast"),
    COIN_INDEPENDENCE(Certainty.GOOD, "A throw does not depend on those before"),
    COIN_VARIETY(Certainty.DERIVED, "The throws differ between power-ups, and have no short period"),
    TWINS(Certainty.DERIVED, "Two such PHYs elect a root"),
    COIN_SEED(Certainty.PROTOCOL, "A rig without its own random source throws the seed's coins");

    private final Certainty certainty;
    private final String text;

    Rule(Certainty certainty, String text) {
        this.certainty = certainty;
        this.text = text;
    }

    public static Rule ofWait(Coin coin) {
        return coin == Coin.FAST ? FAST_WAIT : SLOW_WAIT;
    }

    /** The check's name, such as {@code reset-length}. */
    public String label() {
        return Words.word(this);
    }

    public String text() {
        return text;
    }

    /** The windows of 1995 are only recalled. */
    public Certainty certainty(Edition edition) {
        boolean timed = switch (this) {
            case RESET_LENGTH, FAST_WAIT, SLOW_WAIT, FORCE_ROOT, LOOP_TIMEOUT, STATE_TIMEOUT -> true;
            default -> false;
        };
        return timed && edition == Edition.IEEE_1394_1995 ? Certainty.RECALLED : certainty;
    }
}
