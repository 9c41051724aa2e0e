package treeid.serial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.RigFault;

/**
 * The host's side of the lock step: one request at a time, repeated until it is answered or the link proves dead. What is
 * public serves those who test a greeted rig with requests of their own.
 */
public final class Exchange {
    /** As many copies of a request as the time-out allows; silence is then a fault of the link. */
    public static final int UNTIL_TIMEOUT = Integer.MAX_VALUE;

    /** What ERROR 1 means after the greeting. */
    public static final String REBOOTED = "the rig rebooted in mid-run; check its power and its watchdog";

    /** The reply, if one came, and the first few other frames. Late replies to copies of the last request are left out. */
    public record Answer(@Nullable Message reply, List<Message> others) {}

    private static final int MOST_OTHERS = 32;

    /** The warning comes when so many requests have lost a reply, if they are at least one in {@link #LOSS_RATIO}. */
    private static final int MANY_LOSSES = 10;

    private static final int LOSS_RATIO = 20;

    private final Line line;
    private final long timeoutNs;
    private final LinkListener listener;
    final Receiver receiver;
    private final RetryInterval interval;

    private int lastSequence = -1;
    private long lastTookNs;

    /** Copies of the last request that may yet be answered. Replies come in order, so those of earlier ones cannot. */
    private int unanswered;

    private long requests;
    private long losses;
    private boolean warned;
    private @Nullable Message firstUnasked;
    private volatile boolean failed;

    Exchange(Line line, Duration timeout, LinkListener listener) {
        this.line = line;
        this.listener = listener;
        timeoutNs = TimeUnit.NANOSECONDS.convert(timeout);
        receiver = new Receiver(line, listener);
        interval = new RetryInterval(timeoutNs);
    }

    /** The body of the first reply that passes the test. */
    ByteBuffer call(int type, ByteBuffer body, Predicate<ByteBuffer> fresh) {
        Message request = Message.of(nextSequence(), type, body);
        Predicate<Message> isReply = reply -> reply.answers(request)
                && (reply.type() == Message.ERROR ? type != Message.HELLO : fresh.test(reply.body()));
        Answer answer = ask(new byte[0], request, isReply, UNTIL_TIMEOUT);
        Message reply = requireNonNull(answer.reply());
        if (reply.isError(Message.NOT_GREETED)) throw fault(REBOOTED);
        if (reply.type() == Message.ERROR) throw fault("the rig refused the request " + request + " with " + reply);
        // Before the greeting's reply come the leftovers of an earlier host, and on some lines the echo of each
        // request.
        for (Message other : answer.others()) {
            if (firstUnasked == null && type != Message.HELLO && other.type() > Message.STEP) firstUnasked = other;
        }
        return reply.body();
    }

    /** One more than that of the last request. */
    public int nextSequence() {
        return (lastSequence + 1) & 0xFF;
    }

    /** Sends some bytes once, and then the request until a frame passes for its reply or the copies are used up. */
    public Answer ask(byte[] before, Message request, Predicate<Message> isReply, int mostCopies) {
        try {
            if (before.length > 0) send(before);
            return repeat(request, isReply, mostCopies);
        } catch (IOException e) {
            receiver.awaitLastBytes();
            throw fault(String.valueOf(e.getMessage()));
        }
    }

    private Answer repeat(Message request, Predicate<Message> isReply, int mostCopies) throws IOException {
        List<Message> others = new ArrayList<>();
        int copies = 0;
        int copiesLeft = mostCopies;
        long sinceNs = System.nanoTime();
        long dueNs = 0;
        for (long waitedNs = 0; waitedNs < timeoutNs; waitedNs = System.nanoTime() - sinceNs) {
            if (waitedNs >= dueNs) {
                if (copiesLeft-- == 0) break;
                send(request.frame());
                copies++;
                dueNs = waitedNs + interval.afterNs(mostCopies == UNTIL_TIMEOUT ? waitedNs : 0);
            }
            Message frame = receiver.next(Math.min(dueNs, timeoutNs) - waitedNs);
            if (frame == null) continue;
            if (unanswered > 0 && frame.sequence() == lastSequence && frame.type() >= Message.REPLY) {
                // The rig is still working through the last request's copies, so this one's wait begins anew.
                unanswered--;
                if (request.sequence() != lastSequence) interval.answeredTwice(lastTookNs);
                sinceNs = System.nanoTime();
                dueNs = interval.afterNs(0);
                copiesLeft = mostCopies;
            } else if (isReply.test(frame)) {
                answered(request, copies, System.nanoTime() - sinceNs);
                return new Answer(frame, others);
            } else if (others.size() < MOST_OTHERS) {
                others.add(frame);
            }
        }
        if (mostCopies == UNTIL_TIMEOUT)
            throw fault(new MissingReply(line, requests > 0, request, timeoutNs, others, receiver.debris()).cause());
        lastSequence = request.sequence();
        unanswered = 0;
        return new Answer(null, others);
    }

    private void send(byte[] bytes) throws IOException {
        listener.sent(bytes);
        line.write(bytes);
    }

    private void answered(Message request, int copies, long tookNs) {
        // A board that is still booting misses the greeting.
        if (requests++ > 1 && unanswered > 0) losses++;
        interval.answered(tookNs, copies);
        lastSequence = request.sequence();
        lastTookNs = tookNs;
        unanswered = copies - 1;
        if (warned || losses < MANY_LOSSES || losses * LOSS_RATIO < requests) return;
        warned = true;
        listener.warning(line.name() + ": replies were lost for " + losses + " of " + requests
                + " requests, which costs time; another program, such as a serial terminal, may have the port open"
                + " and take them, or the line is noisy");
    }

    /** The first frame since the greeting that answered nothing, outside {@link #ask}. */
    public Optional<Message> firstUnasked() {
        return Optional.ofNullable(firstUnasked);
    }

    /** How many of the rig's frames lacked their opening zero. */
    public long unopenedFrames() {
        return receiver.unopenedFrames();
    }

    /** Words a fault of this link, which has then failed. */
    public UncheckedIOException fault(String cause) {
        failed = true;
        String text = receiver.debris().text().replaceAll("\\s*\\R\\s*", " | ");
        return RigFault.of(line.name(), cause + (text.isEmpty() ? "" : "; the rig printed: " + text));
    }

    public boolean failed() {
        return failed;
    }

    void close() {
        line.close();
    }
}
