package treeid.serial.link;

import java.nio.ByteBuffer;
import treeid.phy.Edition;
import treeid.phy.Timers;
import treeid.phy.Tx;
import treeid.serial.Trait;
import treeid.serial.protocol.LineStateCodec;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.PowerUp;

/**
 * A rig's PHY early in a reset on port 0, where it shows whether a forbidden request was carried out. The forbidden
 * POWER_UP changes the number of ports, and so the length of a STEP. The forbidden STEP ends the reset.
 */
final class ResettingPhy {
    private static final int STRIDE_TICKS = 16;

    /** Past any legal delay of the outputs. */
    private static final int SETTLED_TICK = 32;

    private static final int REPLY_BYTES = 7;
    private static final int DRIVE_BITS = 0x0F;

    final Probe probe;
    private final boolean edgeByEdge;
    private long tick = -1;
    private long namedTick;
    private boolean notifying;
    private boolean resetting;

    /** For a rig that has just been given {@code powerUpBody(1)}. */
    ResettingPhy(Probe probe) {
        this.probe = probe;
        edgeByEdge = probe.rig.has(Trait.EDGE_BY_EDGE);
    }

    /** Powers the rig up, and runs it until it drives BUS_RESET. */
    static ResettingPhy start(Probe probe) {
        String expected = "a reply to POWER_UP";
        Message reply = probe.call(probe.next(Message.POWER_UP, powerUpBody(1)), expected);
        if (reply.type() == Message.ERROR) throw new Breach(expected, reply);
        ResettingPhy phy = new ResettingPhy(probe);
        while (phy.tick < SETTLED_TICK) phy.step("a reply to STEP");
        return phy;
    }

    static ByteBuffer powerUpBody(int connected) {
        boolean manyPorts = LineStateCodec.count(connected) > Edition.IEEE_1394A.maxPorts();
        return PowerUp.plain(connected, manyPorts ? Edition.IEEE_1394_1995 : Edition.IEEE_1394A, true)
                .body();
    }

    /** The body for a request that must not be carried out. An unknown type gets that of a POWER_UP. */
    ByteBuffer forbidden(int type) {
        if (type == Message.HELLO) return Message.helloBody(1, 1);
        if (type != Message.STEP) return powerUpBody(probe.rig.portCount() > 1 ? 0b11 : 0);
        // A timer may be tested for equality, so the tick that the rig named is the surest to end the reset.
        boolean namedEnd = !edgeByEdge && namedTick > Timers.RESET_TIME / 2 && namedTick < Integer.MAX_VALUE;
        int endTick = namedEnd ? (int) namedTick : Timers.RESET_TIME + 1000;
        return Message.newBody().putInt(endTick).put((byte) 0);
    }

    Message nextForbidden(int type) {
        return probe.next(type, forbidden(type & ~Message.REPLY));
    }

    /** A request and its reply. */
    record Step(Message request, Message reply) {}

    /** Runs a little further, and expects the PHY to be where it was left. */
    Step step(String expected) {
        long until = edgeByEdge ? tick + STRIDE_TICKS : Math.min(namedTick, tick + STRIDE_TICKS);
        // A host comes before the named tick only with a new input. R0 ignores it.
        if (!edgeByEdge && until < namedTick) notifying = !notifying;
        int input = LineStateCodec.crossed(LineStateCodec.code(notifying ? Tx.PARENT_NOTIFY : Tx.IDLE));
        Message request =
                probe.next(Message.STEP, Message.newBody().putInt((int) until).put((byte) input));
        Message reply = probe.ask(request, expected);
        ByteBuffer body = reply.body();
        String saw = Breach.describe(reply) + " in reply to the STEP " + request;
        if (reply.type() != (Message.STEP | Message.REPLY) || body.remaining() != REPLY_BYTES)
            throw new Breach(expected, saw);
        namedTick = Integer.toUnsignedLong(body.getInt());
        if (edgeByEdge ? namedTick <= tick || namedTick > until : namedTick <= until)
            throw new Breach(expected, "tick " + namedTick + " in " + saw);
        tick = edgeByEdge ? namedTick : until;
        boolean drivesReset = (body.get(REPLY_BYTES - 1) & DRIVE_BITS) == LineStateCodec.code(Tx.BUS_RESET);
        if (resetting && !drivesReset) throw new Breach(expected, "BUS_RESET end by tick " + tick);
        resetting = drivesReset && tick >= SETTLED_TICK;
        return new Step(request, reply);
    }
}
