package treeid.serial.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import treeid.serial.Rig;
import treeid.serial.protocol.Message;

/**
 * Bytes that a rig must drop. Most hide a request with the next sequence number, so the STEP that follows shows whether
 * it was answered, remembered or carried out.
 */
final class FramingScenes {
    /** It has five bits set, so noise seldom turns it into a zero, or undoes it in a CRC. */
    private static final byte FILLER = 0x5B;

    private record Bad(String what, BiFunction<Probe, ResettingPhy, byte[]> bytes) {}

    private FramingScenes() {}

    static String all(Rig rig) {
        List<Bad> all = bad();
        for (Bad bad : all) {
            Probe.play(rig, probe -> {
                ResettingPhy phy = ResettingPhy.start(probe);
                // A rig that chatters anyway breaks another rule.
                boolean quiet = probe.unasked().isEmpty();
                String expected = "no reply to " + bad.what() + ", and no effect";
                probe.precede(bad.bytes().apply(probe, phy));
                phy.step(expected);
                if (quiet && !probe.unasked().isEmpty())
                    throw new Breach(expected, Probe.describe(probe.unasked().get(0)));
            });
        }
        return "dropped " + all.size() + " kinds of bad frame, echo and noise";
    }

    private static List<Bad> bad() {
        List<Bad> bad = new ArrayList<>();
        for (int at = 0; at < Integer.BYTES; at++) {
            int damage = (FILLER & 0xFF) << (Byte.SIZE * at);
            bad.add(new Bad("a POWER_UP with byte " + at + " of its CRC wrong", (probe, phy) -> {
                Message request = probe.next(Message.POWER_UP, phy.forbiddenPowerUp());
                return request.frame(request.crc() ^ damage);
            }));
        }
        bad.add(new Bad("a STEP with a wrong CRC", (probe, phy) -> {
            Message request = probe.next(Message.STEP, phy.forbiddenStep());
            return request.frame(~request.crc());
        }));
        bad.add(new Bad(
                "a HELLO with a wrong CRC", (probe, phy) -> hello(probe, 7).frame(0)));
        bad.add(new Bad(
                "a HELLO of 49 bytes",
                (probe, phy) -> hello(probe, Message.MAX_BYTES + 1).frame()));
        bad.add(new Bad("a frame of 53 good bytes and 8 more", (probe, phy) -> {
            byte[] frame = hello(probe, Message.MAX_BYTES).frame();
            return padded(frame, frame.length - 1, 8);
        }));
        // A buffer that starts again when it is full, or a counter that wraps, finds a good frame at the end.
        for (int count : new int[] {53, 54, 64, 256}) {
            bad.add(new Bad(
                    "a frame with " + count + " bytes before a good STEP",
                    (probe, phy) ->
                            padded(probe.next(Message.STEP, phy.forbiddenStep()).frame(), 1, count)));
        }
        bad.add(new Bad("a message of no bytes", (probe, phy) -> new Message(new byte[0]).frame()));
        bad.add(new Bad("a message of 1 byte", (probe, phy) -> new Message(new byte[] {oneByte()}).frame()));
        bad.add(new Bad(
                "a frame whose last COBS piece runs past its end",
                (probe, phy) -> overrun(
                        probe.next(Message.POWER_UP, phy.forbiddenPowerUp()).frame())));
        bad.add(new Bad(
                "an echo of type 81",
                (probe, phy) -> probe.next(Message.HELLO | Message.REPLY, Probe.helloBody(1, 1))
                        .frame()));
        bad.add(new Bad(
                "an echo of type 82",
                (probe, phy) -> probe.next(Message.POWER_UP | Message.REPLY, phy.forbiddenPowerUp())
                        .frame()));
        bad.add(new Bad(
                "an echo of type 83",
                (probe, phy) -> probe.next(Message.STEP | Message.REPLY, phy.forbiddenStep())
                        .frame()));
        bad.add(new Bad(
                "an echo of an ERROR",
                (probe, phy) -> probe.next(Message.ERROR, Message.newBody().put((byte) Message.BAD_BODY))
                        .frame()));
        bad.add(new Bad("empty frames", (probe, phy) -> new byte[4]));
        bad.add(new Bad("a line of text", (probe, phy) -> "ATZ\r\n".getBytes(US_ASCII)));
        return bad;
    }

    /** A byte whose CRC starts without the top bit, so that a careless rig takes that for a type, and not for an echo. */
    private static byte oneByte() {
        byte sequence = 0;
        while ((new Message(new byte[] {sequence}).crc() & Message.REPLY) != 0) sequence++;
        return sequence;
    }

    private static Message hello(Probe probe, int messageBytes) {
        ByteBuffer body = ByteBuffer.allocate(messageBytes - 2).put((byte) Message.VERSION);
        while (body.hasRemaining()) body.put(FILLER);
        return probe.next(Message.HELLO, body);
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
