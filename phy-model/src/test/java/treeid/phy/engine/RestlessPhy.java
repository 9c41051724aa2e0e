package treeid.phy.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;

/** Answers every input and timer at random: it reaches the goal, leaves it, rests, or waits for a state time-out. */
final class RestlessPhy implements Phy {
    private static final Tx[] DRIVES = Tx.values();

    /** Told of each step. It changes nothing that a PHY reads. */
    private final Runnable onStep;

    private final List<Object> seen = new ArrayList<>();
    private SplittableRandom random = new SplittableRandom(0);
    private PhyState state = PhyState.A0_IDLE;
    private long wakeTick;
    private boolean onlyTimeout;
    private int movesLeft;
    private int timeouts;
    private int departures;

    RestlessPhy(Runnable onStep) {
        this.onStep = onStep;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        random = new SplittableRandom(draws.coinSeed());
        state = PhyState.A0_IDLE;
        seen.clear();
        wakeTick = timeouts = departures = 0;
        onlyTimeout = false;
        movesLeft = 2 + random.nextInt(12);
    }

    @Override
    public long step(long tick, Ports ports) {
        onStep.run();
        seen.add(tick);
        for (Rx line : Rx.values()) seen.add(ports.sensing(line));
        if (onlyTimeout && tick >= wakeTick) timeouts++;
        onlyTimeout = false;
        wakeTick = NEVER;
        if (movesLeft == 0) return NEVER;
        movesLeft--;
        move();
        if (random.nextBoolean())
            ports.drive(ports.connected() & random.nextInt(), DRIVES[random.nextInt(DRIVES.length)]);
        int timer = random.nextInt(4);
        onlyTimeout = timer == 1;
        if (timer > 0) wakeTick = tick + 1 + random.nextInt(onlyTimeout ? 40 : 8);
        return wakeTick;
    }

    private void move() {
        if (state != PhyState.S0_SELF_ID_START) {
            state = random.nextInt(3) == 0 ? PhyState.T0_TREE_ID_START : PhyState.S0_SELF_ID_START;
        } else if (random.nextInt(5) == 0) {
            state = PhyState.R0_RESET_START;
            departures++;
        }
    }

    /** Every step's tick, and what the ports sensed at it. */
    List<Object> seen() {
        return List.copyOf(seen);
    }

    int timeouts() {
        return timeouts;
    }

    /** How often it left the goal. */
    int departures() {
        return departures;
    }

    @Override
    public PhyState state() {
        return state;
    }

    @Override
    public PortRole role(int port) {
        return PortRole.UNDECIDED;
    }

    @Override
    public boolean loop() {
        return false;
    }

    @Override
    public Coin lastCoin() {
        return null;
    }

    @Override
    public boolean awaitsOnlyStateTimeout() {
        return onlyTimeout;
    }

    @Override
    public boolean selfContained() {
        return true;
    }
}
