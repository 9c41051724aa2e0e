package treeid.serial.protocol;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A request or a reply, before framing. */
public final class Message {
    public static final int VERSION = 1;
    public static final int MAX_BYTES = 48;
    public static final int GREETING_BYTES = 7;
    public static final int MAX_NAME_BYTES = 32;
    public static final long NEVER = 0xFFFF_FFFFL;

    public static final int HELLO = 1;
    public static final int POWER_UP = 2;
    public static final int STEP = 3;
    public static final int REPLY = 0x80;
    public static final int ERROR = 0xFF;

    public static final int NOT_GREETED = 1;
    public static final int UNKNOWN_TYPE = 2;
    public static final int BAD_BODY = 3;

    private final byte[] bytes;

    public Message(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The body is what has been put into the buffer. */
    public static Message of(int sequence, int type, ByteBuffer body) {
        byte[] bytes = new byte[2 + body.position()];
        bytes[0] = (byte) sequence;
        bytes[1] = (byte) type;
        body.get(0, bytes, 2, body.position());
        return new Message(bytes);
    }

    public static ByteBuffer newBody() {
        return ByteBuffer.allocate(MAX_BYTES - 2).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** How a HELLO and its reply begin. */
    public static ByteBuffer helloBody(int version, int nonce) {
        return newBody().put((byte) version).putInt(nonce);
    }

    public static byte[] rest(ByteBuffer body) {
        byte[] rest = new byte[body.remaining()];
        body.get(rest);
        return rest;
    }

    public int sequence() {
        return bytes[0] & 0xFF;
    }

    public int type() {
        return bytes[1] & 0xFF;
    }

    public ByteBuffer body() {
        return ByteBuffer.wrap(bytes).position(2).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Whether this has a request's sequence number, and the type of its reply or of ERROR. */
    public boolean answers(Message request) {
        return sequence() == request.sequence() && (type() == (request.type() | REPLY) || type() == ERROR);
    }

    /** The ERROR that refuses this request. */
    public Message refusal(int code) {
        return of(sequence(), ERROR, newBody().put((byte) code));
    }

    public boolean isError(int code) {
        return type() == ERROR && bytes.length > 2 && bytes[2] == code;
    }

    public int crc() {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    /** With its CRC, in COBS, between two zeros. */
    public byte[] frame() {
        return frame(crc());
    }

    public byte[] frame(int crc) {
        ByteBuffer plain = ByteBuffer.allocate(bytes.length + 7).order(ByteOrder.LITTLE_ENDIAN);
        byte[] frame = plain.putShort((short) 0).put(bytes).putInt(crc).array();
        // Each zero but the outer two becomes the distance to the next.
        for (int at = frame.length - 2, nextZero = frame.length - 1; at > 0; at--) {
            if (frame[at] != 0) continue;
            frame[at] = (byte) (nextZero - at);
            nextZero = at;
        }
        return frame;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return HexFormat.ofDelimiter(" ").formatHex(bytes);
    }
}
