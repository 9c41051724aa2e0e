package treeid.serial;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import treeid.serial.protocol.DroppedInput;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.Message;

/** Reads a line on a thread of its own, since a port's time-out is no finer than 100 ms and a pipe has none. */
final class Receiver {
    private static final int KEPT_CHARACTERS = 300;
    private static final long LAST_BYTES_MS = 200;

    /** Wakes the caller when the line has ended. */
    private static final Message END = new Message(new byte[0]);

    /** What came since the rig's last reply: how many bytes, the end of the text among them, and damaged replies. */
    record Debris(long bytes, String text, int wrongCrcs, DroppedInput.@Nullable WrongCrc lastWrongCrc) {}

    private final Line line;
    private final LinkListener listener;
    private final Thread reader;
    private final BlockingQueue<Message> arrived = new ArrayBlockingQueue<>(256);
    private final FrameDecoder decoder = new FrameDecoder(this::keep);
    private final StringBuilder text = new StringBuilder();
    private long bytes;
    private int wrongCrcs;
    private DroppedInput.@Nullable WrongCrc lastWrongCrc;
    private volatile @Nullable Exception ended;

    Receiver(Line line, LinkListener listener) {
        this.line = line;
        this.listener = listener;
        reader = new Thread(this::readAll, "rig " + line.name());
    }

    void start() {
        reader.setDaemon(true);
        reader.start();
    }

    private void readAll() {
        byte[] buffer = new byte[1024];
        try {
            while (true) {
                int count = line.read(buffer);
                if (count > 0) listener.received(Arrays.copyOf(buffer, count));
                decode(buffer, count);
            }
        } catch (IOException | RuntimeException e) {
            ended = e;
            arrived.offer(END);
        }
    }

    synchronized void decode(byte[] buffer, int count) {
        bytes += count;
        decoder.accept(buffer, count, message -> {
            // What a rig printed before it rebooted explains the ERROR that follows.
            if (message.type() >= Message.REPLY && message.type() != Message.ERROR) {
                text.setLength(0);
                bytes = wrongCrcs = 0;
                lastWrongCrc = null;
            }
            arrived.offer(message);
        });
    }

    private void keep(DroppedInput dropped) {
        if (dropped instanceof DroppedInput.WrongCrc frame) {
            wrongCrcs++;
            lastWrongCrc = frame;
        } else if (dropped instanceof DroppedInput.Printed piece) {
            text.append(piece.text()).delete(0, Math.max(0, text.length() - KEPT_CHARACTERS));
        }
    }

    /** The next good frame, or null if none comes in time. The frames that came before the line ended are still given. */
    @Nullable
    Message next(long withinNs) throws IOException {
        try {
            Message message = arrived.poll(ended == null ? withinNs : 0, TimeUnit.NANOSECONDS);
            if (message != null && !message.equals(END)) return message;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        Exception cause = ended;
        if (cause instanceof IOException lost) throw lost;
        if (cause instanceof RuntimeException thrown) throw thrown;
        return null;
    }

    /** A write can fail before a dead rig's last words have been read. */
    void awaitLastBytes() {
        try {
            reader.join(LAST_BYTES_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** For a link that has failed, since it spoils a frame that is under way. */
    synchronized Debris debris() {
        decoder.flush();
        return new Debris(bytes, text.toString().strip(), wrongCrcs, lastWrongCrc);
    }

    synchronized long unopenedFrames() {
        return decoder.unopened();
    }
}
