package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.serial.link.LinkRule;
import treeid.serial.protocol.Message;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

@Timeout(120)
class LinkRuleTest {
    private static final Trait[] BY_NEXT_TICK = {};
    private static final Trait[] EDGE_BY_EDGE = {Trait.EDGE_BY_EDGE};

    private static void assertKeepsAll(Line line) {
        try (Rig rig = Rig.greet(line, Duration.ofSeconds(30), warning -> {})) {
            for (LinkRule rule : LinkRule.values()) {
                LinkRule.Finding finding = rule.tryOn(rig);
                assertThat(finding.kept())
                        .as("%s: %s", rule.label(), finding.detail())
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 27})
    void serverKeepsEveryRule(int ports) {
        for (Trait[] stepping : List.of(BY_NEXT_TICK, EDGE_BY_EDGE)) {
            RigServer server = new RigServer("ok", ports, Set.of(stepping), StandardPhy.factory(Backoff::of));
            assertKeepsAll(Wire.answering(server::answer));
            assertKeepsAll(new RigLink().wire(ports, stepping));
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyRuleCanBeBroken(LinkRule rule) {
        faultyLinkBreaksItsRuleAndStaysUsable(FaultyLinks.all()
                .filter(fault -> fault.rule() == rule)
                .findFirst()
                .orElseThrow());
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("treeid.serial.FaultyLinks#all")
    void faultyLinkBreaksItsRuleAndStaysUsable(FaultyLinks.Fault fault) {
        for (Trait[] stepping : List.of(BY_NEXT_TICK, EDGE_BY_EDGE)) {
            try (Rig rig = Rig.greet(fault.link().get().wire(3, stepping))) {
                LinkRule.Finding finding = fault.rule().tryOn(rig);
                assertThat(finding.detail()).matches("expected .+; saw .+").contains(fault.breach());
                assertThat(finding.kept()).isFalse();
                FaultsTest.elect(rig);
            }
        }
    }

    /** Its state and flags stay 0, so only the drive can show what a STEP did. */
    private static class PinsOnly extends RigLink {
        @Override
        Message carryOut(Message request) {
            Message reply = super.carryOut(request);
            if (reply.type() == 0x83) reply.body().putShort(4, (short) 0);
            return reply;
        }
    }

    @Test
    void rigThatReportsOnlyItsDrivesIsJudgedAlike() {
        assertKeepsAll(new PinsOnly().wire(3, Trait.OWN_RANDOMNESS));
        assertKeepsAll(new PinsOnly().wire(1, Trait.OWN_RANDOMNESS, Trait.EDGE_BY_EDGE));
        RigLink twice = new PinsOnly() {
            @Override
            void request(Message request) {
                if (request.type() == Message.STEP && isRepeat(request)) carryOut(request);
                super.request(request);
            }
        };
        try (Rig rig = Rig.greet(twice.wire(1, Trait.OWN_RANDOMNESS))) {
            assertThat(LinkRule.REPEAT.tryOn(rig).detail()).contains("a later STEP", "to have no effect");
        }
    }

    @Test
    void whatTheFirstPageLeftOpenIsNoBreach() {
        assertKeepsAll(
                new RigLink() {
                    @Override
                    void remember(Message request, Message reply) {
                        int before = lastSequence;
                        super.remember(request, reply);
                        if (request.type() == Message.HELLO && reply.type() == Message.ERROR) lastSequence = before;
                    }
                }.wire(3));
    }

    @Test
    void textBetweenFramesAndAnEchoingLineAreNoBreach() {
        assertKeepsAll(
                new RigLink() {
                    @Override
                    byte[] receive(byte[] bytes) {
                        byte[] replies = super.receive(bytes);
                        byte[] text = "debug\n".getBytes(UTF_8);
                        return ByteBuffer.allocate(bytes.length + replies.length + text.length)
                                .put(bytes)
                                .put(replies)
                                .put(text)
                                .array();
                    }
                }.wire(3));
    }

    @Test
    void frameThatCameUnaskedInAnElectionIsRecalled() {
        RigLink gossip = new RigLink() {
            @Override
            void send(Message reply) {
                boolean contending = reply.type() == 0x83 && reply.body().get(4) == 6;
                if (contending) super.send(Message.of(0, 0x90, Message.newBody()));
                super.send(reply);
            }
        };
        try (Rig rig = Rig.greet(gossip.wire(3))) {
            assertThat(LinkRule.LOCK_STEP.tryOn(rig).kept()).isTrue();
            FaultsTest.elect(rig);
            assertThat(LinkRule.LOCK_STEP.tryOn(rig).detail()).contains("00 90, unasked");
        }
    }

    @Test
    void rebootIsAFaultOfTheLinkAndNoBreach() {
        RigServer before = Wire.standard();
        RigServer after = Wire.standard();
        AtomicInteger requests = new AtomicInteger();
        try (Rig rig = Rig.greet(
                Wire.answering(request -> (requests.incrementAndGet() < 5 ? before : after).answer(request)))) {
            assertThatThrownBy(() -> LinkRule.ERRORS.tryOn(rig)).hasMessageContaining("rebooted");
        }
    }

    @Tag("slow")
    @Test
    void rigThatHangsOnAFrameIsToldWhich() {
        RigLink brittle = new RigLink() {
            private boolean hung;

            @Override
            void frame(byte[] encoded) {
                hung |= encoded.length > 200;
                if (!hung) super.frame(encoded);
            }
        };
        try (Rig rig = Rig.greet(brittle.wire(3), Duration.ofMillis(300), warning -> {})) {
            assertThatThrownBy(() -> LinkRule.FRAMING.tryOn(rig))
                    .hasMessageContainingAll("stopped answering", "256 bytes");
        }
    }

    @Tag("slow")
    @Test
    void rigThatIsSlowToRefuseIsNotTakenForSilent() {
        RigServer server = Wire.standard();
        Set<Message> seen = new HashSet<>();
        assertKeepsAll(Wire.queued(Wire.answering(request -> {
            Message reply = server.answer(request);
            if (reply.isError(Message.UNKNOWN_TYPE) && seen.add(reply)) Wire.pause(300);
            return reply;
        })));
    }

    private static byte[] noisy(byte[] bytes, Random random) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte b : bytes) {
            int fault = random.nextInt(300);
            if (fault != 0) out.write(fault == 1 ? b ^ (1 << random.nextInt(8)) : b);
            if (fault == 2) out.write(b);
        }
        return out.toByteArray();
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void lineThatDamagesOneByteInAHundredIsNoBreach(int seed) {
        Random random = new Random(seed);
        assertKeepsAll(
                new RigLink() {
                    @Override
                    byte[] receive(byte[] bytes) {
                        return noisy(super.receive(noisy(bytes, random)), random);
                    }
                }.wire(3, seed % 2 == 0 ? BY_NEXT_TICK : EDGE_BY_EDGE));
    }
}
