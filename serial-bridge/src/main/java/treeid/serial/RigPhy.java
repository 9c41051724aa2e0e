package treeid.serial;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.phy.Edition;
import treeid.phy.FixedDraws;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Timers;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.bus.NodeSettings;
import treeid.serial.monitor.Limits;
import treeid.serial.protocol.LineStateCodec;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.PowerUp;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.Status;
import treeid.support.InputException;
import treeid.support.Words;

/** Stands in an engine for a PHY that runs on a rig. */
final class RigPhy extends ReportedPhy {
    private static final int MOST_EDGES = 16_384;

    /** A rig that asks for a tick this soon after a change is still reacting to it. */
    private static final int REACTION_TICKS = 8;

    /** No PHY acts unprompted this often within RESET_TIME. One that did would take hours to reach the time limit. */
    private static final int MOST_UNPROMPTED = 1000;

    private static final int STEPS_OF_A_REACTION = 4;

    /** So many requests in a row that end at the horizon show that another rig is being run edge by edge. */
    private static final int LOCK_STEPS = 8;

    private static final int MOST_TICKS_OF_A_LOCK_STEP = 200;

    /** A legal reset shows no change so soon, though a report may lead its pins. */
    private static final int QUIET_RESET_TICKS = Edition.RESET_TIME.min() - Limits.REACTION_TICKS - Limits.STEP_TICKS;

    private record Reply(long tick, Status status) {}

    private final Exchange exchange;
    private final NodeSettings node;
    private final boolean edgeByEdge;
    private @Nullable TrialDraws unsent;
    private byte[] inputs = {};

    /** By next tick: the tick that the rig named. Edge by edge: the last that it ran, which may lie ahead. */
    private Reply latest = new Reply(-1, Status.atPowerUp(0));

    private long countedSinceTick;
    private int unprompted;
    private int lockSteps;

    /** Until when the reset that the rig drives must last; 0 if it drives none. */
    private long resetLastsTick;

    private long lateStatusTick = NEVER;

    RigPhy(Exchange exchange, NodeSettings node, boolean edgeByEdge) {
        this.exchange = exchange;
        this.node = node;
        this.edgeByEdge = edgeByEdge;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        // Which ports are connected is known only at the first edge.
        unsent = FixedDraws.copyOf(draws);
        countedSinceTick = resetLastsTick = unprompted = lockSteps = 0;
        forget();
    }

    @Override
    public long step(long tick, Ports ports) {
        if (unsent != null) {
            PowerUp start = PowerUp.of(node, ports.connected(), unsent);
            exchange.call(Message.POWER_UP, start.body(), body -> true);
            unsent = null;
            latest = new Reply(-1, Status.atPowerUp(LineStateCodec.count(ports.connected())));
            show(latest.status(), ports);
        }
        if (tick > Integer.MAX_VALUE - MOST_EDGES)
            throw new InputException("a rig cannot run past 43 s of bus time; lower the limit");
        byte[] now = LineStateCodec.inputs(ports);
        boolean prompted = !Arrays.equals(now, inputs);
        lateStatusTick = NEVER;
        if (edgeByEdge && latest.tick() < tick - 1) {
            if (!prompted && tick < resetLastsTick) return resetLastsTick;
            catchUp(tick - 1, ports);
        }
        inputs = now;
        // The steps of a reaction are no unprompted acts, and quick rounds of contention have many.
        if (prompted) unprompted = Math.max(0, unprompted - STEPS_OF_A_REACTION);
        if (!edgeByEdge) return runOneEdge(tick, ports, prompted);
        long wakeTick = runAhead(tick, ports);
        boolean resetting = status().drives().having(Tx.BUS_RESET) != 0;
        resetLastsTick = !resetting ? 0 : resetLastsTick == 0 ? tick + QUIET_RESET_TICKS : resetLastsTick;
        // Two rigs would take turns all through a reset. So this one is left behind, and the other can run far ahead.
        if (lockSteps < LOCK_STEPS || wakeTick >= resetLastsTick) return wakeTick;
        busy = true;
        return resetLastsTick;
    }

    /** Runs the edges that were put off, with the inputs that they had. Only a faulty rig changes there, and its first change is shown, late. */
    private void catchUp(long untilTick, Ports ports) {
        while (latest.tick() < untilTick) {
            latest = runEdges(latest.tick() + 1, untilTick);
            if (latest.tick() < untilTick) countUnprompted(untilTick);
            if (lateStatusTick != NEVER || latest.status().equals(status())) continue;
            lateStatusTick = latest.tick();
            show(latest.status(), ports);
        }
    }

    @Override
    protected long statusTick() {
        return lateStatusTick;
    }

    private Reply runEdges(long fromTick, long untilTick) {
        Reply reply = request(untilTick);
        if (reply.tick() >= fromTick && reply.tick() <= untilTick) return reply;
        throw exchange.fault(
                "asked to run ticks " + fromTick + " to " + untilTick + ", the rig stopped at tick " + reply.tick());
    }

    private long runOneEdge(long tick, Ports ports, boolean prompted) {
        if (prompted || tick >= latest.tick()) {
            if (!prompted) countUnprompted(tick);
            latest = request(tick);
            if (latest.tick() <= tick)
                throw exchange.fault("at tick " + tick + " the rig named tick " + latest.tick()
                        + " as its next, which is not later");
            boolean reacting =
                    (prompted || latest.status().state() != state()) && latest.tick() - tick <= REACTION_TICKS;
            busy = reacting || latest.status().timing();
            show(latest.status(), ports);
        }
        return latest.tick() == Message.NEVER ? NEVER : latest.tick();
    }

    private long runAhead(long tick, Ports ports) {
        if (tick > latest.tick()) {
            long until = Math.max(tick, Math.min(ports.horizonTick(), tick + MOST_EDGES - 1));
            latest = runEdges(tick, until);
            boolean acted = latest.tick() < until || !latest.status().equals(status());
            if (acted) countUnprompted(tick);
            lockSteps = acted || until - tick > MOST_TICKS_OF_A_LOCK_STEP ? 0 : lockSteps + 1;
        }
        if (lateStatusTick != NEVER) return Math.max(tick + 1, latest.tick());
        if (latest.status().equals(status())) {
            busy = status().timing();
            return latest.tick() + 1;
        }
        if (latest.tick() > tick) {
            // The change is shown when its tick comes. With no timer running, a reset can only be the state time-out.
            busy = status().timing() || latest.status().state() != PhyState.R0_RESET_START;
            return latest.tick();
        }
        show(latest.status(), ports);
        busy = true;
        return tick + 1;
    }

    private void countUnprompted(long tick) {
        if (tick - countedSinceTick > Timers.RESET_TIME) {
            countedSinceTick = tick;
            unprompted = 0;
        }
        if (++unprompted <= MOST_UNPROMPTED) return;
        throw exchange.fault(
                "the rig acts at nearly every tick; one that cannot name its next tick should ask to be run edge by edge");
    }

    private Reply request(long tick) {
        ByteBuffer body =
                exchange.call(Message.STEP, Message.newBody().putInt((int) tick).put(inputs), reply -> true);
        long named = body.remaining() < Integer.BYTES ? 0 : Integer.toUnsignedLong(body.getInt());
        byte[] status = Message.rest(body);
        Optional<Status> parsed = Status.parse(status, inputs.length);
        if (parsed.isPresent()) return new Reply(named, parsed.get());
        throw exchange.fault("the rig's status '" + HexFormat.ofDelimiter(" ").formatHex(status)
                + "' is not a state, flags and outputs for " + Words.count(inputs.length, "port"));
    }
}
