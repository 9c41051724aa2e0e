package treeid.serial.link;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import treeid.serial.Exchange;
import treeid.serial.Rig;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.Message;

/** One playing of a scene: requests of any kind, in which neither a lossy line nor a slow rig passes for a breach. */
final class Probe {
    private static final int MOST_PLAYINGS = 4;

    /** A line that loses two requests in five loses all of these once in 60,000 times. */
    private static final int COPIES = 12;

    final Rig rig;
    private final Exchange link;
    private final boolean patient;
    private final List<Message> unasked = new ArrayList<>();
    private final List<Message> sent = new ArrayList<>();
    private byte[] noise = {};
    private String awaited = "";
    private @Nullable Message unanswered;

    /** Whether the line returns what the host sends, as a half-duplex one does. */
    private boolean echoes;

    /** Whether a breach could be the line's doing: it may lose every copy of a request, or mend a bad frame. */
    private boolean doubtful;

    private boolean rebooted;

    private Probe(Rig rig, boolean patient) {
        this.rig = rig;
        this.patient = patient;
        link = rig.link();
    }

    /** Throws the scene's {@link Breach}, if it is sure. */
    static void play(Rig rig, Consumer<Probe> scene) {
        Probe suspect = null;
        boolean patient = false;
        for (int playing = 0; playing < MOST_PLAYINGS; playing++) {
            Probe probe = new Probe(rig, patient);
            try {
                scene.accept(probe);
                if (suspect == null) return;
            } catch (Breach breach) {
                if (probe.recover()) patient = true;
                else if (probe.doubtful && suspect == null) suspect = probe;
                else throw breach;
            }
        }
        if (suspect != null && suspect.rebooted) throw suspect.link.fault(Exchange.REBOOTED);
    }

    /** Brings the rig back into lock step, and tells whether a reply that was missed came after all. */
    private boolean recover() {
        Message missed = unanswered;
        unasked.clear();
        Message powerUp = next(Message.POWER_UP, ResettingPhy.powerUpBody(1));
        Message reply = exchange(powerUp, frame -> frame.answers(powerUp), COPIES);
        if (reply == null || reply.type() == Message.ERROR) {
            Message hello = next(Message.HELLO, Message.helloBody(Message.VERSION, 0));
            exchange(hello, frame -> frame.answers(hello), Exchange.UNTIL_TIMEOUT);
        }
        return missed != null && unasked.stream().anyMatch(frame -> frame.sequence() == missed.sequence());
    }

    /** A request with the next sequence number. */
    Message next(int type, ByteBuffer body) {
        return Message.of(link.nextSequence(), type, body);
    }

    /** A request with the sequence number of the last. */
    Message again(int type, ByteBuffer body) {
        return Message.of(link.nextSequence() - 1, type, body);
    }

    /** Puts bytes on the line just before the next request. */
    void precede(byte[] bytes) {
        noise = bytes;
        doubtful = true;
        new FrameDecoder().accept(bytes, bytes.length, sent::add);
    }

    /** The reply to a request that any working rig answers, so that silence is a fault of the link. */
    Message call(Message request, String expected) {
        return reply(request, expected, Exchange.UNTIL_TIMEOUT);
    }

    /** The reply to a request that a faulty rig may ignore. */
    Message ask(Message request, String expected) {
        return reply(request, expected, patient ? Exchange.UNTIL_TIMEOUT : COPIES);
    }

    void expect(Message request, Message due, String expected) {
        Message reply = ask(request, expected);
        if (!reply.equals(due)) throw new Breach(expected, reply);
    }

    private Message reply(Message request, String expected, int mostCopies) {
        awaited = expected;
        int earlier = unasked.size();
        Predicate<Message> isReply =
                frame -> frame.sequence() == request.sequence() && frame.type() >= Message.REPLY && !isEcho(frame);
        Message reply = exchange(request, isReply, mostCopies);
        if (reply == null) {
            unanswered = request;
            doubtful = true;
            throw new Breach(expected, unasked.size() > earlier ? Breach.describe(unasked.get(earlier)) : "no reply");
        }
        if (reply.isError(Message.NOT_GREETED)) {
            rebooted = doubtful = true;
            throw new Breach(expected, "ERROR 1, as after a reboot");
        }
        return reply;
    }

    private @Nullable Message exchange(Message request, Predicate<Message> isReply, int mostCopies) {
        Exchange.Answer answer;
        try {
            answer = link.ask(noise, request, isReply, mostCopies);
        } catch (UncheckedIOException e) {
            if (!link.failed() || e.getCause() == null) throw e;
            // A rig that hangs on an odd frame is best mended by knowing which.
            throw new UncheckedIOException(
                    new IOException(e.getCause().getMessage() + "; the check expected " + awaited, e));
        }
        noise = new byte[0];
        sent.add(request);
        echoes |= answer.others().contains(request);
        answer.others().stream().filter(frame -> !isEcho(frame)).forEach(unasked::add);
        return answer.reply();
    }

    private boolean isEcho(Message frame) {
        return frame.type() < Message.REPLY ? echoes : echoes && sent.contains(frame);
    }

    /** The frames so far that answered no request. */
    List<Message> unasked() {
        return unasked;
    }
}
