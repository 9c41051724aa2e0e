package treeid.serial;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;
import treeid.phy.PhyState;
import treeid.phy.Ports;
import treeid.phy.Timers;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.phy.internal.Words;
import treeid.serial.internal.FixedDraws;
import treeid.serial.internal.LineStateCodec;
import treeid.serial.internal.Message;
import treeid.serial.internal.PowerUp;
import treeid.serial.internal.ReportedPhy;
import treeid.serial.internal.Status;

/** Stands in an engine for a PHY that runs on a rig. */
final class RigPhy extends ReportedPhy {
    private static final int MOST_EDGES = 16_384;

    /** A rig that asks for a tick this soon after a change is still reacting to it. */
    private static final int REACTION_TICKS = 8;

    /** No PHY acts unprompted this often within RESET_TIME. One that did would take hours to reach the time limit. */
    private static final int MOST_UNPROMPTED = 1000;

    private static final int STEPS_OF_A_REACTION = 4;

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

    RigPhy(Exchange exchange, NodeSettings node, boolean edgeByEdge) {
        this.exchange = exchange;
        this.node = node;
        this.edgeByEdge = edgeByEdge;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        // Which ports are connected is known only at the first edge.
        unsent = new FixedDraws(draws.fastTicks(), draws.slowTicks(), draws.coinSeed());
        countedSinceTick = unprompted = 0;
        forget();
    }

    @Override
    public long step(long tick, Ports ports) {
        if (unsent != null) {
            exchange.call(
                    Message.POWER_UP,
                    PowerUp.of(node, ports.connected(), unsent).body(),
                    body -> true);
            unsent = null;
            latest = new Reply(-1, Status.atPowerUp(LineStateCodec.count(ports.connected())));
            show(latest.status(), ports);
        }
        if (tick > Integer.MAX_VALUE - MOST_EDGES)
            throw new InputException("a rig cannot run past 43 s of bus time; lower the limit");
        byte[] now = LineStateCodec.inputs(ports);
        boolean prompted = !Arrays.equals(now, inputs);
        inputs = now;
        // The steps of a reaction are no unprompted acts, and quick rounds of contention have many.
        if (prompted) unprompted = Math.max(0, unprompted - STEPS_OF_A_REACTION);
        return edgeByEdge ? runAhead(tick, ports) : runOneEdge(tick, ports, prompted);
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
            latest = request(until);
            if (latest.tick() < tick || latest.tick() > until) {
                throw exchange.fault(
                        "asked to run ticks " + tick + " to " + until + ", the rig stopped at tick " + latest.tick());
            }
            if (latest.tick() < until || !latest.status().equals(status())) countUnprompted(tick);
        }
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
        return new Reply(
                named,
                Status.parse(status, inputs.length)
                        .orElseThrow(() -> exchange.fault("the rig's status '"
                                + HexFormat.ofDelimiter(" ").formatHex(status)
                                + "' is not a state, flags and outputs for " + Words.count(inputs.length, "port"))));
    }
}
