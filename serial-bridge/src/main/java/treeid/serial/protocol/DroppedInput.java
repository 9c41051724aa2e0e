package treeid.serial.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Something between the good frames. */
public sealed interface DroppedInput {
    /** A frame that lacks only the right CRC. */
    record WrongCrc(Message message, int crc) implements DroppedInput {
        @Override
        public String toString() {
            int right = message.crc();
            String slip = crc == Integer.reverseBytes(right)
                    ? " (send its low byte first)"
                    : crc == ~right ? " (the final XOR is missing)" : "";
            return "%s came with the CRC %08X, and its CRC-32 is %08X%s".formatted(message, crc, right, slip);
        }
    }

    /** Bytes that are no frame. */
    final class Bytes implements DroppedInput {
        private final byte[] bytes;

        Bytes(byte[] bytes) {
            this.bytes = bytes;
        }

        /** Whether nine bytes in ten are printable ASCII or white space, which a wrong baud rate does not give. */
        public boolean isText() {
            int plain = 0;
            for (byte b : bytes) plain += (b >= ' ' && b <= '~') || b == '\n' || b == '\r' || b == '\t' ? 1 : 0;
            return 10 * plain >= 9 * bytes.length;
        }

        public String text() {
            return new String(bytes, UTF_8);
        }

        @Override
        public String toString() {
            return HexFormat.ofDelimiter(" ").formatHex(bytes);
        }
    }
}
