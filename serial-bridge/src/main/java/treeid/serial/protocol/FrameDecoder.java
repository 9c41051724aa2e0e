package treeid.serial.protocol;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/** Finds the good frames in a stream of bytes, in fixed memory. */
public final class FrameDecoder {
    private static final int CRC_BYTES = 4;
    private static final int LONGEST_FRAME = 1 + Message.MAX_BYTES + CRC_BYTES;

    private final Consumer<DroppedInput> dropped;
    private final byte[] held = new byte[256];
    private int length;

    /** Whether some bytes since the last zero have been dropped already. */
    private boolean cut;

    private boolean afterFrame;
    private long unopened;

    public FrameDecoder() {
        this(bytes -> {});
    }

    /** The consumer is told of all other bytes but zeros, in pieces of at most 256. */
    public FrameDecoder(Consumer<DroppedInput> dropped) {
        this.dropped = dropped;
    }

    public void accept(byte[] bytes, int count, Consumer<Message> messages) {
        for (int i = 0; i < count; i++) {
            if (bytes[i] == 0) {
                afterFrame = !cut && decode(messages);
                flush();
                cut = false;
            } else {
                if (length == held.length) flush();
                held[length++] = bytes[i];
            }
        }
    }

    /** Gives up on the bytes that still await their zero. */
    public void flush() {
        if (length == 0) return;
        dropped.accept(DroppedInput.of(held, length));
        length = 0;
        cut = true;
    }

    /** How many good frames had no zero before them but the one that closed the last. */
    public long unopened() {
        return unopened;
    }

    private boolean decode(Consumer<Message> messages) {
        int size = length - 1 - CRC_BYTES;
        if (size < 2 || length > LONGEST_FRAME) return false;
        byte[] plain = Arrays.copyOf(held, length);
        int at = 0;
        for (; at < length; at += held[at] & 0xFF) plain[at] = 0;
        if (at != length) return false;
        Message message = new Message(Arrays.copyOfRange(plain, 1, 1 + size));
        int crc = ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN).getInt(1 + size);
        if (crc != message.crc()) {
            // A line of text can happen to decode.
            if (DroppedInput.of(held, length) instanceof DroppedInput.Printed) return false;
            length = 0;
            dropped.accept(new DroppedInput.WrongCrc(message, crc));
            return false;
        }
        length = 0;
        if (afterFrame) unopened++;
        messages.accept(message);
        return true;
    }
}
