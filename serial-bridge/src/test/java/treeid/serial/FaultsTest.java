package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import treeid.contention.Coins;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;
import treeid.serial.internal.FrameDecoder;
import treeid.serial.internal.Message;
import treeid.tree.Election;
import treeid.tree.Goal;
import treeid.tree.Outcome;
import treeid.tree.StandardPhy;

@Timeout(60)
class FaultsTest {
    private static void elect(Line line) {
        try (Rig rig = Rig.greet(line, Duration.ofMillis(700))) {
            PhyFactory others = StandardPhy.factory(Coins.biased());
            Engine engine = Engine.create(
                    Bus.of(Shapes.parse("pair", 0), BusSettings.defaults()),
                    node -> node.index() == 0 ? rig.phy(node) : others.create(node));
            assertThat(Election.run(engine, 1, 0).outcome()).isEqualTo(Outcome.ELECTED);
        }
    }

    private static void assertFault(Line line, String cause) {
        assertThatThrownBy(() -> elect(line))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(cause);
    }

    /** The standard rig, with its replies of one type rewritten. */
    private static Wire tampered(int type, BiConsumer<Message, ByteBuffer> edit, Trait... traits) {
        RigServer server = Wire.standard(traits);
        return Wire.answering(request -> {
            Message reply = server.answer(request);
            if (request.type() == type) edit.accept(request, reply.body());
            return reply;
        });
    }

    @Test
    void greetingOutlastsBootNoise() {
        RigServer server = Wire.standard();
        AtomicInteger writes = new AtomicInteger();
        FrameDecoder decoder = new FrameDecoder();
        elect(new Wire(bytes -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            if (writes.incrementAndGet() == 1) out.writeBytes("booting\r\n\0\1\2".getBytes(UTF_8));
            else
                decoder.accept(
                        bytes,
                        bytes.length,
                        request -> out.writeBytes(server.answer(request).frame()));
            return out.toByteArray();
        }));
    }

    @Test
    void deadLinksAreToldApart() {
        assertFault(new Wire(bytes -> new byte[0]), "no answer to the greeting");
        assertFault(new Wire(bytes -> new byte[] {(byte) 0xF8, 0, (byte) 0x80}), "baud rate is probably wrong");
        assertFault(new Wire(bytes -> bytes), "echoes");
    }

    @Test
    void wrongVersion() {
        assertFault(tampered(Message.HELLO, (request, reply) -> reply.put(0, (byte) 2)), "protocol version 2");
    }

    @Test
    void rebootAndSilenceInMidRun() {
        RigServer before = Wire.standard();
        RigServer after = Wire.standard();
        assertFault(Wire.answering(request -> (request.sequence() < 5 ? before : after).answer(request)), "rebooted");
        assertFault(
                Wire.answering(request ->
                        request.sequence() < 5 ? before.answer(request) : Message.of(0, 0x83, Message.newBody())),
                "stopped answering");
    }

    @Test
    void nonsenseEndsTheRun() {
        assertFault(tampered(Message.STEP, (request, reply) -> reply.putInt(0, 0)), "which is not later");
        assertFault(tampered(Message.STEP, (request, reply) -> reply.put(4, (byte) 99)), "is not a state");
        assertFault(tampered(Message.STEP, (request, reply) -> reply.put(6, (byte) 3)), "is not a state");
        assertFault(
                tampered(
                        Message.STEP,
                        (request, reply) -> reply.putInt(0, request.body().getInt() + 1)),
                "nearly every tick");
        assertFault(
                tampered(Message.STEP, (request, reply) -> reply.putInt(0, -2), Trait.EDGE_BY_EDGE),
                "the rig stopped at tick");
    }

    @Test
    void lackOfPermissionNamesTheGroup() {
        assertThat(SerialLine.refusal(13, false)).contains("dialout");
    }

    @Test
    void serverReportsEveryStateOfSelfIdAsS0() {
        RigServer server = new RigServer("whole", 1, Set.of(), StandardPhy.factory(Coins.biased(), Goal.SELF_IDENTIFY));
        Bus bus = Bus.of(
                Shapes.parse("pair", 0),
                BusSettings.builder().forceRoots(List.of("n0")).build());
        try (Rig rig = Rig.greet(Wire.answering(server::answer))) {
            Engine engine = Engine.create(bus, Rig.inNodes(Map.of("n0", rig), StandardPhy.factory(Coins.biased())));
            engine.powerUp(1, 0);
            engine.runUntil(Time.parse("200us"));
            assertThat(engine.node(0).state()).isEqualTo(PhyState.S0_SELF_ID_START);
        }
    }
}
