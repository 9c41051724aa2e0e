package treeid.serial.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import treeid.serial.Rig;
import treeid.serial.protocol.Message;
import treeid.serial.protocol.PowerUp;
import treeid.serial.protocol.RequestLink;

/** Good frames with unusual requests. Each method returns what it tried, or throws a {@link Breach}. */
final class RequestScenes {
    private static final int GREETING_BYTES = 7;
    private static final int NAME_BYTES = 32;

    /** A scene that starts at these passes from 127 to 128, and from 255 to 0. */
    private static final List<Integer> BEFORE_WRAPS = List.of(124, 252);

    private static final int STEPS_PAST_WRAP = 5;

    private record Refusal(String what, int type, int code, Function<ResettingPhy, ByteBuffer> body) {}

    private RequestScenes() {}

    static String greeting(Rig rig) {
        Probe.play(rig, probe -> {
            ResettingPhy.start(probe);
            greet(probe, probe.again(Message.HELLO, Probe.helloBody(1, 0)), "with the last STEP's sequence number");
            greet(probe, probe.next(Message.HELLO, Probe.helloBody(1, -1)), "with the next sequence number");
            greet(
                    probe,
                    probe.again(Message.HELLO, Probe.helloBody(1, 0x8001_7F02)),
                    "with the last HELLO's sequence number and a new nonce");
        });
        for (int version : new int[] {0, 2, 255})
            Probe.play(
                    rig,
                    probe -> greet(
                            probe,
                            probe.next(Message.HELLO, Probe.helloBody(version, version)),
                            "of version " + version));
        for (int bytes : new int[] {8, Message.MAX_BYTES}) {
            Probe.play(rig, probe -> {
                ByteBuffer body = Probe.helloBody(1, bytes);
                while (body.position() < bytes - 2) body.put((byte) body.position());
                greet(probe, probe.next(Message.HELLO, body), "of " + bytes + " bytes");
            });
        }
        return "answered HELLO with a repeated sequence number, versions 0, 2 and 255, and up to 48 bytes";
    }

    private static void greet(Probe probe, Message hello, String which) {
        String to = " in reply to a HELLO " + which;
        Message reply = probe.ask(hello, "a greeting" + to);
        ByteBuffer body = reply.body();
        String saw = Probe.describe(reply);
        if (reply.type() != (Message.HELLO | Message.REPLY) || body.remaining() < GREETING_BYTES)
            throw new Breach("a greeting" + to, saw);
        if (body.get() != Message.VERSION) throw new Breach("the rig's own version" + to, saw);
        if (body.getInt() != hello.body().getInt(1)) throw new Breach("the request's nonce" + to, saw);
        if (body.get() != probe.rig.portCount()) throw new Breach("the port count of the first greeting" + to, saw);
        body.position(GREETING_BYTES);
        if (body.remaining() > NAME_BYTES)
            throw new Breach("a name of at most " + NAME_BYTES + " bytes", body.remaining() + " bytes");
        if (body.hasRemaining() && body.get(body.limit() - 1) == 0)
            throw new Breach("a name without a terminator", saw);
        try {
            UTF_8.newDecoder().decode(body);
        } catch (CharacterCodingException e) {
            throw new Breach("a name in UTF-8", saw);
        }
    }

    /** A HELLO is the one request that may have any sequence number. */
    private static Message jumpTo(Probe probe, int sequence) {
        String expected = "a greeting in reply to a HELLO with sequence number " + sequence;
        Message reply = probe.ask(Message.of(sequence, Message.HELLO, Probe.helloBody(1, sequence)), expected);
        if (reply.type() == Message.ERROR) throw new Breach(expected, Probe.describe(reply));
        return reply;
    }

    private static Message powerUp(Probe probe, int connected, String which) {
        String expected = "a reply to a POWER_UP " + which;
        Message request = probe.next(Message.POWER_UP, ResettingPhy.powerUpBody(connected));
        Message reply = probe.ask(request, expected);
        if (reply.type() != (Message.POWER_UP | Message.REPLY)) throw new Breach(expected, Probe.describe(reply));
        return reply;
    }

    /** Rule 4 looks at the sequence number alone, so another request under the same number must have no effect either. */
    static String repeat(Rig rig) {
        for (int sequence : BEFORE_WRAPS) {
            Probe.play(rig, probe -> {
                jumpTo(probe, sequence);
                Message reply = powerUp(probe, 1, "after a HELLO");
                ResettingPhy phy = new ResettingPhy(probe);
                expectSame(
                        probe,
                        probe.again(Message.POWER_UP, ResettingPhy.powerUpBody(1)),
                        reply,
                        "a repeated POWER_UP");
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
                Message reply = phy.step("a reply to STEP").reply();
                ByteBuffer body = type == Message.STEP ? phy.forbiddenStep() : phy.forbiddenPowerUp();
                expectSame(probe, probe.again(type, body), reply, what);
                phy.step(what + " to have no effect");
            });
        }
        Probe.play(rig, probe -> {
            Message reply = powerUp(probe, 1, "in mid-trial");
            ResettingPhy phy = new ResettingPhy(probe);
            String what = "another POWER_UP with the last one's sequence number";
            expectSame(probe, probe.again(Message.POWER_UP, phy.forbiddenPowerUp()), reply, what);
            phy.step(what + " to have no effect");
        });
        Probe.play(rig, probe -> {
            Message reply = jumpTo(probe, rig.link().nextSequence());
            expectSame(
                    probe,
                    probe.again(Message.POWER_UP, ResettingPhy.powerUpBody(1)),
                    reply,
                    "a POWER_UP with the last HELLO's sequence number");
        });
        return "gave the last reply again after HELLO, POWER_UP and STEP, and did not act twice";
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
                Message error = Message.of(
                        request.sequence(), Message.ERROR, Message.newBody().put((byte) refusal.code()));
                probe.expect(request, error, "ERROR " + refusal.code() + " for " + refusal.what());
                if (refusal.type() != Message.HELLO) {
                    probe.expect(
                            probe.again(Message.POWER_UP, phy.forbiddenPowerUp()),
                            error,
                            "ERROR " + refusal.code() + " again for a POWER_UP with the sequence number of "
                                    + refusal.what());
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
        for (int type : new int[] {0, 4, 0x42, 0x7F})
            refusals.add(new Refusal(
                    "a request of type %02X".formatted(type),
                    type,
                    Message.UNKNOWN_TYPE,
                    ResettingPhy::forbiddenPowerUp));
        for (int bytes : new int[] {0, PowerUp.BYTES - 1, PowerUp.BYTES + 1})
            refusals.add(misfit("POWER_UP", Message.POWER_UP, bytes, ResettingPhy::forbiddenPowerUp));
        for (int bytes : new int[] {0, 4, 6})
            refusals.add(misfit("one-port STEP", Message.STEP, bytes, ResettingPhy::forbiddenStep));
        for (int bytes : new int[] {0, 4})
            refusals.add(misfit("HELLO", Message.HELLO, bytes, phy -> Probe.helloBody(1, 1)));
        for (int port : new int[] {rig.portCount(), Integer.SIZE - 1}) {
            refusals.add(new Refusal(
                    "a POWER_UP with port " + port,
                    Message.POWER_UP,
                    Message.BAD_BODY,
                    phy -> ResettingPhy.powerUpBody(1 | (1 << port))));
        }
        return refusals;
    }

    private static Refusal misfit(String name, int type, int bytes, Function<ResettingPhy, ByteBuffer> body) {
        return new Refusal(
                "a " + name + " with a body of " + bytes + " bytes",
                type,
                Message.BAD_BODY,
                phy -> body.apply(phy).position(bytes));
    }

    static String lockStep(Rig rig) {
        RequestLink link = rig.link();
        for (int sequence : BEFORE_WRAPS) {
            Probe.play(rig, probe -> {
                jumpTo(probe, sequence);
                long unopened = link.unopenedFrames();
                Message reply = powerUp(probe, 1, "after a HELLO");
                if (reply.body().hasRemaining())
                    throw new Breach("no body in the reply to POWER_UP", Probe.describe(reply));
                ResettingPhy phy = new ResettingPhy(probe);
                for (int i = 0; i < 2 * STEPS_PAST_WRAP; i++)
                    phy.step("the STEP with sequence number " + link.nextSequence() + " to be carried out");
                Optional<Message> unasked = probe.unasked().stream().findFirst().or(link::firstUnasked);
                if (unasked.isPresent())
                    throw new Breach(
                            "one reply to each request, and no other frame",
                            Probe.describe(unasked.get()) + ", unasked");
                // A line may lose a zero, but not nearly all.
                if (link.unopenedFrames() - unopened >= 2 * STEPS_PAST_WRAP)
                    throw new Breach("a zero byte before each frame, as well as after it", "only the one after");
            });
        }
        return "one reply to each request, also as the sequence number wraps, and nothing unasked";
    }
}
