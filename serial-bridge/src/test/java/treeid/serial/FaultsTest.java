package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.Engine;
import treeid.phy.engine.StopCondition;
import treeid.serial.protocol.FrameDecoder;
import treeid.serial.protocol.Message;
import treeid.tree.Backoff;
import treeid.tree.BringUp;
import treeid.tree.Outcome;
import treeid.tree.StandardPhy;

@Timeout(60)
class FaultsTest {
    private static void elect(Line line) {
        try (Rig rig = Rig.greet(line, Duration.ofMillis(700), warning -> {})) {
            elect(rig);
        }
    }

    static void elect(Rig rig) {
        BringUp run = BringUp.of(Bus.of(Shapes.parse("pair", 0), BusSettings.ideal()))
                .seed(1)
                .replacePhys(others -> Rig.inNodes(Map.of("n0", rig), others));
        assertThat(run.run().election().outcome()).isEqualTo(Outcome.ELECTED);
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
    @Tag("slow")
    void deadLinksAreToldApart() {
        assertFault(new Wire(bytes -> new byte[0]), "no answer to the greeting");
        assertFault(new Wire(bytes -> new byte[] {(byte) 0xF8, 0, (byte) 0x80}), "baud rate is probably wrong");
        assertFault(new Wire(bytes -> bytes), "echoes");
    }

    /** A rig whose bytes, from its fifth reply on, are something else. */
    private static Wire ending(Function<Message, byte[]> instead) {
        return new RigLink() {
            @Override
            void send(Message reply) {
                out.writeBytes(reply.sequence() < 4 ? reply.frame() : instead.apply(reply));
            }
        }.wire(3);
    }

    @Test
    void lastWordsAreShown() {
        byte[] text = "HardFault pc=0x0800\r\nlr=0\r\n".getBytes(UTF_8);
        Wire crashing = ending(reply -> reply.sequence() == 4 ? text : new byte[0]);
        assertThatThrownBy(() -> elect(crashing))
                .hasMessageContainingAll("stopped answering", "HardFault pc=0x0800 | lr=0")
                .hasMessageNotContaining("power");
        assertFault(
                ending(reply -> ByteBuffer.allocate(99)
                        .put(text)
                        .put(RigLink.error(reply, 1).frame())
                        .array()),
                "rebooted in mid-run; check its power and its watchdog; the rig printed: HardFault");
    }

    @Test
    void wrongCrcIsNamed() {
        RigLink bigEndian = new RigLink() {
            @Override
            void send(Message reply) {
                out.writeBytes(reply.frame(Integer.reverseBytes(reply.crc())));
            }
        };
        assertThatThrownBy(() -> Rig.greet(bigEndian.wire(3), Duration.ofMillis(300), warning -> {}))
                .hasMessageContainingAll("wrong CRC", "low byte first")
                .hasMessageNotContaining("baud");
    }

    private static List<String> warningsOfElections(Line line, int elections) {
        List<String> warnings = new ArrayList<>();

        try (Rig rig = Rig.greet(line, warnings::add)) {
            for (int i = 0; i < elections; i++) elect(rig);
        }
        return warnings;
    }

    @Test
    void stolenRepliesGetOneWarning() {
        AtomicInteger replies = new AtomicInteger();
        Wire robbed =
                ending(reply -> replies.incrementAndGet() % 3 == 0 && replies.get() < 50 ? new byte[0] : reply.frame());
        assertThat(warningsOfElections(robbed, 4)).singleElement().asString().contains("another program");
    }

    @Tag("slow")
    @Test
    void lateRepliesAreNotTakenForLost() {
        RigServer server = Wire.standard();
        AtomicInteger frames = new AtomicInteger();
        Line halting = Wire.queued(Wire.answering(request -> {
            if (frames.incrementAndGet() % 12 == 0) Wire.pause(40);
            return server.answer(request);
        }));
        assertThat(warningsOfElections(halting, 30)).isEmpty();
    }

    @Tag("slow")
    @Test
    void rigThatTakesASecondAFrameIsSentFewCopies() {
        RigServer server = Wire.standard();
        List<Integer> copies = new CopyOnWriteArrayList<>();
        Line slow = Wire.queued(Wire.answering(request -> {
            copies.add(request.sequence());
            Wire.pause(1000);
            return server.answer(request);
        }));
        assertThat(warningsOfElections(slow, 1)).isEmpty();
        assertThat(copies.stream().filter(sequence -> sequence > 1))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void hourAtABreakpointPilesUpFewCopies() {
        RetryInterval interval = new RetryInterval(Long.MAX_VALUE);
        int copies = 0;
        for (long waitedNs = 0; waitedNs < Duration.ofHours(1).toNanos(); copies++)
            waitedNs += interval.afterNs(waitedNs);
        assertThat(copies).isBetween(20, 100);
    }

    @Test
    void lossAfterALongStallStillLeavesTimeForRepeats() {
        long timeoutNs = Duration.ofSeconds(5).toNanos();
        RetryInterval interval = new RetryInterval(timeoutNs);
        interval.answeredTwice(Duration.ofSeconds(4).toNanos());
        int copies = 0;
        for (long waitedNs = 0; waitedNs < timeoutNs; copies++) waitedNs += interval.afterNs(waitedNs);
        assertThat(copies).isGreaterThanOrEqualTo(4);
    }

    @Test
    void shortHelloIsRefusedWhateverCameBefore() {
        RigServer server = Wire.standard();
        Message shortHello = Message.of(7, Message.HELLO, Message.newBody().putInt(1));
        Message unknown = Message.of(7, 9, Message.newBody());
        assertThat(server.answer(shortHello)).hasToString("07 ff 03");
        assertThat(server.answer(unknown)).hasToString("07 ff 01");
        assertThat(server.answer(RigLink.resized(shortHello, 5)).type()).isEqualTo(0x81);
        assertThat(server.answer(shortHello)).hasToString("07 ff 03");
        assertThat(server.answer(unknown)).hasToString("07 ff 03");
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
        RigServer server = new RigServer("whole", 1, Set.of(), SelfIdPhy::new);
        Bus bus = Bus.of(Shapes.parse("pair", 0), BusSettings.ideal().with(Setting.FORCE_ROOTS, List.of("n0")));
        try (Rig rig = Rig.greet(Wire.answering(server::answer))) {
            Engine engine = Engine.create(bus, Rig.inNodes(Map.of("n0", rig), StandardPhy.factory(Backoff::of)));
            engine.powerUp(1, 0);
            engine.runTo(StopCondition.at(Time.parse("200us")));
            assertThat(engine.node(0).state()).isEqualTo(PhyState.S0_SELF_ID_START);
        }
    }
}
