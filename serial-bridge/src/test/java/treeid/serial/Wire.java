package treeid.serial;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.Message;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

/** A line in memory, whose far end is a function from what is written to what can then be read. */
final class Wire implements Line {
    private final BlockingQueue<byte[]> readable = new LinkedBlockingQueue<>();
    private final UnaryOperator<byte[]> farEnd;
    private volatile boolean closed;

    Wire(UnaryOperator<byte[]> farEnd) {
        this.farEnd = farEnd;
    }

    static Wire answering(UnaryOperator<Message> rig) {
        return new Wire(farEnd(rig));
    }

    static UnaryOperator<byte[]> farEnd(UnaryOperator<Message> rig) {
        FrameDecoder decoder = new FrameDecoder();
        return bytes -> {
            ByteArrayOutputStream replies = new ByteArrayOutputStream();
            decoder.accept(bytes, bytes.length, request -> {
                if (request.type() < Message.REPLY)
                    replies.writeBytes(rig.apply(request).frame());
            });
            return replies.toByteArray();
        };
    }

    /** The same line, but its far end takes what is written in its own time, and in order. */
    static Line queued(Wire wire) {
        ExecutorService farEnd = Executors.newSingleThreadExecutor();
        return new Line() {
            @Override
            public String name() {
                return wire.name();
            }

            @Override
            public int read(byte[] buffer) throws IOException {
                return wire.read(buffer);
            }

            @Override
            public void write(byte[] bytes) {
                farEnd.execute(() -> wire.write(bytes));
            }

            @Override
            public void close() {
                farEnd.shutdownNow();
                wire.close();
            }
        };
    }

    static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static RigServer standard(Trait... traits) {
        return new RigServer("demo", 3, Set.of(traits), StandardPhy.factory(Backoff::of));
    }

    @Override
    public String name() {
        return "wire";
    }

    @Override
    public int read(byte[] buffer) throws IOException {
        try {
            byte[] bytes = readable.poll(100, TimeUnit.MILLISECONDS);
            if (closed) throw new IOException("closed");
            if (bytes == null) return 0;
            System.arraycopy(bytes, 0, buffer, 0, bytes.length);
            return bytes.length;
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void write(byte[] bytes) {
        byte[] reply = farEnd.apply(bytes);
        if (reply.length > 0) readable.add(reply);
    }

    @Override
    public void close() {
        closed = true;
    }
}
