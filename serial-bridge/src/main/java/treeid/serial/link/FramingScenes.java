package treeid.serial.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import treeid.serial.Rig;
import treeid.serial.protocol.Message;

/**
 * Bytes that a rig must drop. Most hide a request with the next sequence number, so the STEP that follows shows whether
 * it was answered, remembered or carried out.
 */
final class FramingScenes {
    /** It has five bits set, so noise seldom turns it into a zero, or undoes it in a CRC. */
    private static final byte FILLER = 0x5B;

    private FramingScenes() {}

    static String all(Rig rig) {
        Map<String, Function<ResettingPhy, byte[]>> all = bad();
        all.forEach((what, bytes) -> Probe.play(rig, probe -> {
            ResettingPhy phy = ResettingPhy.start(probe);
            // A rig that chatters anyway breaks another rule.
            boolean quiet = probe.unasked().isEmpty();
            String expected = "no reply to " + what + ", and no effect";
            probe.precede(bytes.apply(phy));
            phy.step(expected);
            if (quiet && !probe.unasked().isEmpty())
                throw new Breach(expected, probe.unasked().get(0));
        }));
        return "dropped " + all.size() + " kinds of bad frame, echo and noise";
    }

    private static Map<String, Function<ResettingPhy, byte[]>> bad() {
        Map<String, Function<ResettingPhy, byte[]>> bad = new LinkedHashMap<>();
        for (int at = 0; at < Integer.BYTES; at++) {
            int damage = (FILLER & 0xFF) << (Byte.SIZE * at);
            bad.put("a POWER_UP with byte " + at + " of its CRC wrong", phy -> damaged(phy, Message.POWER_UP, damage));
        }
        bad.put("a STEP with a wrong CRC", phy -> damaged(phy, Message.STEP, ~0));
        bad.put("a HELLO with a wrong CRC", phy -> hello(phy, 7).frame(0));
        bad.put("a HELLO of 49 bytes", phy -> hello(phy, Message.MAX_BYTES + 1).frame());
        bad.put("a frame of 53 good bytes and 8 more", phy -> {
            byte[] frame = hello(phy, Message.MAX_BYTES).frame();
            return padded(frame, frame.length - 1, 8);
        });
        // A buffer that starts again when it is full, or a counter that wraps, finds a good frame at the end.
        for (int count : new int[] {53, 54, 64, 256})
            bad.put(
                    "a frame with " + count + " bytes before a good STEP",
                    phy -> padded(phy.nextForbidden(Message.STEP).frame(), 1, count));
        bad.put("a message of no bytes", phy -> new Message(new byte[0]).frame());
        bad.put("a message of 1 byte", phy -> new Message(new byte[] {oneByte()}).frame());
        bad.put(
                "a frame whose last COBS piece runs past its end",
                phy -> overrun(phy.nextForbidden(Message.POWER_UP).frame()));
        for (int type : new int[] {0x81, 0x82, 0x83})
            bad.put(
                    "an echo of type %02X".formatted(type),
                    phy -> phy.nextForbidden(type).frame());
        bad.put(
                "an echo of an ERROR",
                phy -> phy.nextForbidden(Message.STEP).refusal(Message.BAD_BODY).frame());
        bad.put("empty frames", phy -> new byte[4]);
        bad.put("a line of text", phy -> "ATZ\r\n".getBytes(US_ASCII));
        return bad;
    }

    private static byte[] damaged(ResettingPhy phy, int type, int wrongCrcBits) {
        Message request = phy.nextForbidden(type);
        return request.frame(request.crc() ^ wrongCrcBits);
    }

    /** A byte whose CRC starts without the top bit, so that a careless rig takes that for a type, and not for an echo. */
    private static byte oneByte() {
        byte sequence = 0;
        while ((new Message(new byte[] {sequence}).crc() & Message.REPLY) != 0) sequence++;
        return sequence;
    }

    private static Message hello(ResettingPhy phy, int messageBytes) {
        ByteBuffer body = ByteBuffer.allocate(messageBytes - 2).put((byte) Message.VERSION);
        while (body.hasRemaining()) body.put(FILLER);
        return phy.probe.next(Message.HELLO, body);
    }

    private static byte[] padded(byte[] frame, int at, int count) {
        byte[] filler = new byte[count];
        Arrays.fill(filler, FILLER);
        return ByteBuffer.allocate(frame.length + count)
                .put(frame, 0, at)
                .put(filler)
                .put(frame, at, frame.length - at)
                .array();
    }

    private static byte[] overrun(byte[] frame) {
        int at = 1;
        while (at + frame[at] < frame.length - 1) at += frame[at];
        frame[at] = FILLER;
        return frame;
    }
}
