package treeid.serial.link;

import java.util.Locale;
import java.util.function.Consumer;
import treeid.serial.LinkListener;
import treeid.serial.protocol.DroppedInput;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.Message;
import treeid.support.Words;

/** Tells one link's bytes as lines of text: the seconds since a start, a label, the direction, a kind and the content. */
public final class FrameLog implements LinkListener, AutoCloseable {
    private final String label;
    private final long startNs;
    private final Consumer<String> lines;
    private final LinkListener warned;
    private final FrameDecoder toRig = new FrameDecoder(dropped -> log('>', dropped));
    private final FrameDecoder fromRig = new FrameDecoder(dropped -> log('<', dropped));
    private boolean closed;

    /** The start is a value of {@link System#nanoTime}. Warnings are passed on. */
    public FrameLog(String label, long startNs, Consumer<String> lines, LinkListener warned) {
        this.warned = warned;
        this.label = label;
        this.startNs = startNs;
        this.lines = lines;
    }

    @Override
    public synchronized void sent(byte[] bytes) {
        toRig.accept(bytes, bytes.length, message -> log('>', kind(message), message));
    }

    @Override
    public synchronized void received(byte[] bytes) {
        fromRig.accept(bytes, bytes.length, message -> log('<', kind(message), message));
    }

    @Override
    public void warning(String text) {
        warned.warning(text);
    }

    private static String kind(Message message) {
        if (message.type() == Message.ERROR) return "ERROR";
        return switch (message.type() & ~Message.REPLY) {
            case Message.HELLO -> "HELLO";
            case Message.POWER_UP -> "POWER_UP";
            case Message.STEP -> "STEP";
            default -> "unknown";
        };
    }

    private void log(char direction, DroppedInput dropped) {
        if (dropped instanceof DroppedInput.Noise noise) log(direction, "bytes", noise.hex());
        else if (dropped instanceof DroppedInput.Printed printed)
            log(direction, "text", printed.text().replace("\r", "\\r"));
        else log(direction, "bad-crc", dropped);
    }

    private void log(char direction, String kind, Object content) {
        if (closed) return;
        double seconds = (System.nanoTime() - startNs) / 1e9;
        lines.accept(Words.printable(
                String.format(Locale.ROOT, "%.6f %s %c %-8s %s", seconds, label, direction, kind, content)));
    }

    /** Logs what came after the last zero, such as a rig's last words. */
    @Override
    public synchronized void close() {
        try {
            fromRig.flush();
        } finally {
            closed = true;
        }
    }
}
