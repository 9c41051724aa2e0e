package treeid.serial.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** Something between the good frames. */
public sealed interface DroppedInput {
    /** A frame that lacks only the right CRC. */
    record WrongCrc(Message message, int crc) implements DroppedInput {
        @Override
        public String toString() {
            int right = message.crc();
            String told = "%s came with the CRC %08X, and its CRC-32 is %08X".formatted(message, crc, right);
            if (crc == Integer.reverseBytes(right)) return told + " (send its low byte first)";
            return crc == ~right ? told + " (the final XOR is missing)" : told;
        }
    }

    record Printed(String text) implements DroppedInput {}

    record Noise(String hex) implements DroppedInput {}

    /** Bytes that are no frame are text if nine in ten are printable ASCII or white space, which a wrong baud rate does not give. */
    static DroppedInput of(byte[] bytes, int count) {
        int plain = 0;
        for (byte b : Arrays.copyOf(bytes, count))
            plain += (b >= ' ' && b <= '~') || b == '\n' || b == '\r' || b == '\t' ? 1 : 0;
        if (10 * plain >= 9 * count) return new Printed(new String(bytes, 0, count, UTF_8));
        return new Noise(HexFormat.ofDelimiter(" ").formatHex(bytes, 0, count));
    }
}
