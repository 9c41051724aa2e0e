package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import org.junit.jupiter.api.Test;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Location;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Topology;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;

class ChunkCodecTest {
    private static final SweepPoint PAIR = Points.of("pair", bus -> bus.with(Setting.WAITS, BusSettings.Waits.SPREAD))
            .withDeadline(Time.parse("20us"));

    @Test
    void everyPropertySurvives() throws IOException {
        Chip chip = new Chip(Chip.Speed.S200, false, true, 4, 5, 1, 6, 8);
        String name = "カメラ".repeat(30_000);
        Topology topology = Topology.of(
                List.of(
                        chip.inNode(name)
                                .with(Setting.FORCE_ROOT, true)
                                .with(Setting.INITIATOR, true)
                                .with(Setting.P_FAST, 0.3)
                                .with(Setting.FORCE_ROOT_TIMEOUT, Time.parse("1s")),
                        Node.named("b")),
                List.of(Cable.between(new Cable.End(0, 2), new Cable.End(1, 1))
                        .with(Setting.DELAY, Time.parse("7ns"))
                        .with(Setting.PLUG_AT, Time.parse("1ms"))
                        .with(Setting.UNPLUG_AT, Time.parse("2ms"))));
        BusSettings settings = BusSettings.ideal()
                .with(Setting.EDITION, Edition.IEEE_1394_1995)
                .with(Setting.P_FAST, 0.7)
                .with(Setting.CABLE, ValueRange.of(Length.parse("1m"), Length.parse("9m")))
                .with(Setting.FAST, Time.parse("300ns"))
                .with(Setting.SLOW, Time.parse("2us"))
                .with(Setting.CONFIG_TIMEOUT, Time.parse("1s"))
                .with(Setting.FORCE_ROOT_TIMEOUT, Time.parse("90us"))
                .with(Setting.FORCE_ROOTS, List.of("b"))
                .with(Setting.INITIATORS, List.of(name))
                .with(Setting.CLOCKS, BusSettings.Clocks.LOCKED)
                .with(Setting.WAITS, BusSettings.Waits.SPREAD)
                .with(Setting.SYNC_TICKS, 3)
                .with(Setting.TIME_LIMIT, Time.parse("3ms"))
                .with(Setting.ENGINE, BusSettings.Stepping.EVERY_TICK);
        Sweep sweep = Sweep.withSeed(-5).trials(77).precision(0.01).build();

        Chunk chunk = new Chunk(
                List.of(new Task(
                        sweep, new SweepPoint("all", topology, settings).withDeadline(Time.parse("9us")), true)),
                7);

        assertThat(afterTheJourney(List.of(chunk)))
                .usingRecursiveComparison()
                .ignoringFieldsOfTypes(Location.class)
                .isEqualTo(List.of(chunk));
    }

    @Test
    void decodedChunksGiveTheSameSummaries() throws IOException {
        Sweep sweep = Sweep.withSeed(3).trials(200).build();
        Task plain = new Task(sweep, PAIR, false);
        List<Chunk> chunks = List.of(
                new Chunk(List.of(plain), 0, 50),
                new Chunk(List.of(plain), 50),
                new Chunk(List.of(plain, new Task(sweep, PAIR.withPFast(0.9), false)), 0),
                new Chunk(List.of(new Task(sweep, Points.of("any-tree:5", bus -> bus), false)), 0),
                new Chunk(List.of(new Task(sweep, PAIR.withPFast(0.2), true)), 0),
                new Chunk(List.of(new Task(sweep, Points.of("tree:7", bus -> bus), false)), 0));

        assertThat(summaries(afterTheJourney(chunks))).containsExactlyElementsOf(summaries(chunks));
        Chunk two = chunks.get(2);
        assertThat(PointResult.of(
                        two.tasks().get(1),
                        Summary.decode(two.run().encode()).points().get(1)))
                .usingRecursiveComparison()
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(PointResult.of(two.tasks().get(1), two.run().points().get(1)));
    }

    @Test
    void refusesWhatCannotTravel() {
        assertThatThrownBy(() -> encode(Sweep.withSeed(1).keepRows(true))).hasMessageContaining("keeps rows");
        assertThatThrownBy(() -> encode(Sweep.withSeed(1).phys(StandardPhy.factory(Backoff::of))))
                .hasMessageContaining("own PHYs");
    }

    private static Serializable encode(Sweep.Builder sweep) {
        return ChunkCodec.encode(List.of(new Chunk(List.of(new Task(sweep.build(), PAIR, false)), 0)));
    }

    private static List<byte[][]> summaries(List<Chunk> chunks) {
        return chunks.stream().map(chunk -> chunk.run().encode()).toList();
    }

    static List<Chunk> afterTheJourney(List<Chunk> chunks) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(ChunkCodec.encode(chunks));
        try {
            return ChunkCodec.decode(
                    (Serializable) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
