package treeid.serial;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import treeid.serial.protocol.Message;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** A rig's end of the link, in small steps that a test can get wrong one at a time. The PHY is the standard's. */
class RigLink {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream held = new ByteArrayOutputStream();
    int lastSequence = -1;
    Message lastReply;
    private RigServer phy;
    private int phySequence;

    Wire wire(int ports, Trait... traits) {
        phy = new RigServer("test", ports, Set.of(traits), StandardPhy.factory(Backoff::of));
        return new Wire(this::receive);
    }

    byte[] receive(byte[] bytes) {
        out.reset();
        for (byte b : bytes) {
            if (b != 0) hold(b);
            else {
                frame(held.toByteArray());
                held.reset();
            }
        }
        return out.toByteArray();
    }

    void hold(byte b) {
        held.write(b);
    }

    void frame(byte[] encoded) {
        if (!fits(encoded.length)) return;
        byte[] plain = encoded.clone();
        int at = 0;
        for (; at < encoded.length; at += encoded[at] & 0xFF) plain[at] = 0;
        if (!decodes(at, encoded.length)) return;
        int size = plain.length - 5;
        int crc = ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN).getInt(1 + size);
        Message request = new Message(Arrays.copyOfRange(plain, 1, 1 + Math.max(2, size)));
        if (crcMatches(crc, new Message(Arrays.copyOfRange(plain, 1, 1 + size)).crc())) request(request);
        else damaged(request);
    }

    boolean fits(int encodedBytes) {
        return encodedBytes >= 7 && encodedBytes <= 53;
    }

    boolean decodes(int endOfPieces, int length) {
        return endOfPieces == length;
    }

    boolean crcMatches(int sent, int computed) {
        return sent == computed;
    }

    void damaged(Message request) {}

    void request(Message request) {
        if (isEcho(request)) return;
        if (!isRepeat(request)) remember(request, carryOut(request));
        send(lastReply);
    }

    boolean isEcho(Message request) {
        return request.type() >= Message.REPLY;
    }

    boolean isRepeat(Message request) {
        return request.type() != Message.HELLO && request.sequence() == lastSequence;
    }

    void remember(Message request, Message reply) {
        lastSequence = request.sequence();
        lastReply = reply;
    }

    /** The server is given numbers of its own, so that it never sees a repeat. */
    Message carryOut(Message request) {
        Message reply = phy.answer(with(phySequence++, request.type(), request.body()));
        return with(request.sequence(), reply.type(), reply.body());
    }

    void send(Message reply) {
        out.writeBytes(reply.frame());
    }

    static Message with(int sequence, int type, ByteBuffer body) {
        return Message.of(sequence, type, ByteBuffer.allocate(512).put(body));
    }

    static Message resized(Message message, int bodyBytes) {
        return with(
                message.sequence(),
                message.type(),
                ByteBuffer.wrap(Arrays.copyOf(Message.rest(message.body()), bodyBytes)));
    }

    static Message error(Message request, int code) {
        return Message.of(request.sequence(), Message.ERROR, Message.newBody().put((byte) code));
    }
}
