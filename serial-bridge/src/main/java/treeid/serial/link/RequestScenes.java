package treeid.serial.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static treeid.serial.protocol.Message.helloBody;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import treeid.serial.Exchange;
import treeid.serial.Rig;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.PowerUp;

/** Good frames with unusual requests. Each method returns what it tried, or throws a {@link Breach}. */
final class RequestScenes {
    /** A scene that starts at these passes from 127 to 128, and from 255 to 0. */
    private static final List<Integer> BEFORE_WRAPS = List.of(124, 252);

    private static final int STEPS_PAST_WRAP = 5;

    private record Refusal(String what, int type, int code, Function<ResettingPhy, ByteBuffer> body) {}

    private RequestScenes() {}

    static String greeting(Rig rig) {
        Probe.play(rig, probe -> {
            ResettingPhy.start(probe);
            greet(probe, probe.again(Message.HELLO, helloBody(1, 0)), "with the last STEP's sequence number");
            greet(probe, probe.next(Message.HELLO, helloBody(1, -1)), "with the next sequence number");
            Message another = probe.again(Message.HELLO, helloBody(1, 0x8001_7F02));
            greet(probe, another, "with the last HELLO's sequence number and a new nonce");
        });
        for (int version : new int[] {0, 2, 255}) {
            ByteBuffer body = helloBody(version, version);
            Probe.play(rig, probe -> greet(probe, probe.next(Message.HELLO, body), "of version " + version));
        }
        for (int bytes : new int[] {8, Message.MAX_BYTES}) {
            ByteBuffer body = helloBody(1, bytes);
            while (body.position() < bytes - 2) body.put((byte) body.position());
            Probe.play(rig, probe -> greet(probe, probe.next(Message.HELLO, body), "of " + bytes + " bytes"));
        }
        return "answered HELLO with a repeated sequence number, versions 0, 2 and 255, and up to 48 bytes";
    }

    private static void greet(Probe probe, Message hello, String which) {
        String to = " in reply to a HELLO " + which;
        Message reply = probe.ask(hello, "a greeting" + to);
        ByteBuffer body = reply.body();
        if (reply.type() != (Message.HELLO | Message.REPLY) || body.remaining() < Message.GREETING_BYTES)
            throw new Breach("a greeting" + to, reply);
        if (body.get() != Message.VERSION) throw new Breach("the rig's own version" + to, reply);
        if (body.getInt() != hello.body().getInt(1)) throw new Breach("the request's nonce" + to, reply);
        if (body.get() != probe.rig.portCount()) throw new Breach("the port count of the first greeting" + to, reply);
        body.position(Message.GREETING_BYTES);
        if (body.remaining() > Message.MAX_NAME_BYTES)
            throw new Breach("a name of at most " + Message.MAX_NAME_BYTES + " bytes", body.remaining() + " bytes");
        if (body.hasRemaining() && body.get(body.limit() - 1) == 0)
            throw new Breach("a name without a terminator", reply);
        try {
            UTF_8.newDecoder().decode(body);
        } catch (CharacterCodingException e) {
            throw new Breach("a name in UTF-8", reply);
        }
    }

    /** A HELLO is the one request that may have any sequence number. */
    private static Message jumpTo(Probe probe, int sequence) {
        String expected = "a greeting in reply to a HELLO with sequence number " + sequence;
        Message reply = probe.ask(Message.of(sequence, Message.HELLO, helloBody(1, sequence)), expected);
        if (reply.type() == Message.ERROR) throw new Breach(expected, reply);
        return reply;
    }

    private static Message powerUp(Probe probe, int connected, String which) {
        String expected = "a reply to a POWER_UP " + which;
        Message request = probe.next(Message.POWER_UP, ResettingPhy.powerUpBody(connected));
        Message reply = probe.ask(request, expected);
        if (reply.type() != (Message.POWER_UP | Message.REPLY)) throw new Breach(expected, reply);
        return reply;
    }

    /** Rule 4 looks at the sequence number alone, so another request under the same number must have no effect either. */
    static String repeat(Rig rig) {
        ByteBuffer samePowerUp = ResettingPhy.powerUpBody(1);
        for (int sequence : BEFORE_WRAPS) {
            Probe.play(rig, probe -> {
                jumpTo(probe, sequence);
                Message reply = powerUp(probe, 1, "after a HELLO");
                ResettingPhy phy = new ResettingPhy(probe);
                expectSame(probe, probe.again(Message.POWER_UP, samePowerUp), reply, "a repeated POWER_UP");
                for (int i = 0; i < STEPS_PAST_WRAP; i++) {
                    ResettingPhy.Step step = phy.step("a repeated request to have no effect");
                    expectSame(probe, step.request(), step.reply(), "a repeated STEP");
                }
                phy.step("a repeated STEP to have no effect");
            });
        }
        for (int type : new int[] {Message.STEP, Message.POWER_UP}) {
            String what =
                    (type == Message.STEP ? "a later STEP" : "a POWER_UP") + " with the last STEP's sequence number";
            Probe.play(rig, probe -> {
                ResettingPhy phy = ResettingPhy.start(probe);
                expectNoEffect(phy, type, phy.step("a reply to STEP").reply(), what);
            });
        }
        Probe.play(rig, probe -> {
            Message reply = powerUp(probe, 1, "in mid-trial");
            String what = "another POWER_UP with the last one's sequence number";
            expectNoEffect(new ResettingPhy(probe), Message.POWER_UP, reply, what);
        });
        Probe.play(rig, probe -> {
            Message reply = jumpTo(probe, rig.link().nextSequence());
            String what = "a POWER_UP with the last HELLO's sequence number";
            expectSame(probe, probe.again(Message.POWER_UP, samePowerUp), reply, what);
        });
        return "gave the last reply again after HELLO, POWER_UP and STEP, and did not act twice";
    }

    private static void expectNoEffect(ResettingPhy phy, int type, Message lastReply, String what) {
        expectSame(phy.probe, phy.probe.again(type, phy.forbidden(type)), lastReply, what);
        phy.step(what + " to have no effect");
    }

    private static void expectSame(Probe probe, Message request, Message lastReply, String what) {
        probe.expect(request, lastReply, "the last reply, " + lastReply + ", again for " + what);
    }

    static String errors(Rig rig) {
        List<Refusal> refusals = refusals(rig);
        for (Refusal refusal : refusals) {
            Probe.play(rig, probe -> {
                ResettingPhy phy = ResettingPhy.start(probe);
                Message request = probe.next(refusal.type(), refusal.body().apply(phy));
                Message error = request.refusal(refusal.code());
                String expected = "ERROR " + refusal.code();
                probe.expect(request, error, expected + " for " + refusal.what());
                if (refusal.type() != Message.HELLO) {
                    String again = expected + " again for a POWER_UP with the sequence number of " + refusal.what();
                    probe.expect(probe.again(Message.POWER_UP, phy.forbidden(Message.POWER_UP)), error, again);
                }
                phy.step("the PHY as it was before " + refusal.what());
            });
        }
        int highest = rig.portCount() - 1;
        Probe.play(rig, probe -> powerUp(probe, 1 << highest, "with port " + highest + ", which the rig has"));
        return "refused " + refusals.size() + " unknown types, wrong lengths and missing ports";
    }

    private static List<Refusal> refusals(Rig rig) {
        List<Refusal> refusals = new ArrayList<>();
        for (int type : new int[] {0, 4, 0x42, 0x7F}) {
            String what = "a request of type %02X".formatted(type);
            refusals.add(new Refusal(what, type, Message.UNKNOWN_TYPE, phy -> phy.forbidden(type)));
        }
        for (int bytes : new int[] {0, PowerUp.BYTES - 1, PowerUp.BYTES + 1})
            refusals.add(misfit("POWER_UP", Message.POWER_UP, bytes));
        for (int bytes : new int[] {0, 4, 6}) refusals.add(misfit("one-port STEP", Message.STEP, bytes));
        for (int bytes : new int[] {0, 4}) refusals.add(misfit("HELLO", Message.HELLO, bytes));
        for (int port : new int[] {rig.portCount(), Integer.SIZE - 1}) {
            ByteBuffer body = ResettingPhy.powerUpBody(1 | (1 << port));
            refusals.add(new Refusal("a POWER_UP with port " + port, Message.POWER_UP, Message.BAD_BODY, phy -> body));
        }
        return refusals;
    }

    private static Refusal misfit(String name, int type, int bytes) {
        String what = "a " + name + " with a body of " + bytes + " bytes";
        return new Refusal(
                what, type, Message.BAD_BODY, phy -> phy.forbidden(type).position(bytes));
    }

    static String lockStep(Rig rig) {
        Exchange link = rig.link();
        for (int sequence : BEFORE_WRAPS) {
            Probe.play(rig, probe -> {
                jumpTo(probe, sequence);
                long unopened = link.unopenedFrames();
                Message reply = powerUp(probe, 1, "after a HELLO");
                if (reply.body().hasRemaining()) throw new Breach("no body in the reply to POWER_UP", reply);
                ResettingPhy phy = new ResettingPhy(probe);
                for (int i = 0; i < 2 * STEPS_PAST_WRAP; i++)
                    phy.step("the STEP with sequence number " + link.nextSequence() + " to be carried out");
                Optional<Message> unasked = probe.unasked().stream().findFirst().or(link::firstUnasked);
                String expected = "one reply to each request, and no other frame";
                if (unasked.isPresent()) throw new Breach(expected, Breach.describe(unasked.get()) + ", unasked");
                // A line may lose a zero, but not nearly all.
                if (link.unopenedFrames() - unopened >= 2 * STEPS_PAST_WRAP)
                    throw new Breach("a zero byte before each frame, as well as after it", "only the one after");
            });
        }
        return "one reply to each request, also as the sequence number wraps, and nothing unasked";
    }
}
