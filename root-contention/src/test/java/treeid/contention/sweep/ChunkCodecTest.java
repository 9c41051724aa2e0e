package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import treeid.contention.Coins;
import treeid.phy.Edition;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Chip;
import treeid.phy.bus.Node;
import treeid.phy.bus.Topology;
import treeid.tree.StandardPhy;

class ChunkCodecTest {
    private static final SweepPoint PAIR = Points.of("pair", bus -> bus.waits(BusSettings.Waits.SPREAD));

    @Test
    void everyPropertySurvives() throws IOException {
        Chip chip = Chip.DEFAULT
                .withSpeed(Chip.Speed.S200)
                .withLink(false)
                .withContender(true)
                .withPowerClass(4)
                .withGapCount(5)
                .withDelayCode(1)
                .withPorts(6)
                .withAbsentPorts(8);
        String name = "カメラ".repeat(30_000);
        Topology topology = Topology.of(
                List.of(
                        Node.named(name)
                                .forceRoot(true)
                                .initiator(true)
                                .chip(chip)
                                .pFast(0.3)
                                .forceRootTimeout(Time.parse("1s"))
                                .build(),
                        Node.named("b").build()),
                List.of(Cable.between(new Cable.End(0, 2), new Cable.End(1, 1))
                        .delay(Time.parse("7ns"))
                        .plugAt(Time.parse("1ms"))
                        .unplugAt(Time.parse("2ms"))
                        .build()));
        BusSettings settings = BusSettings.builder()
                .edition(Edition.IEEE_1394_1995)
                .pFast(0.7)
                .cable(Length.parse("9m"))
                .fast(Time.parse("300ns"))
                .slow(Time.parse("2us"))
                .configTimeout(Time.parse("1s"))
                .forceRootTimeout(Time.parse("90us"))
                .forceRoots(List.of("b"))
                .initiators(List.of(name))
                .clocks(BusSettings.Clocks.LOCKED)
                .waits(BusSettings.Waits.SPREAD)
                .syncTicks(3)
                .timeLimit(Time.parse("3ms"))
                .stepping(BusSettings.Stepping.EVERY_TICK)
                .build();
        Sweep sweep = Sweep.withSeed(-5)
                .trials(77)
                .precision(0.01)
                .deadline(Time.parse("9us"))
                .build();
        Chunk chunk = new Chunk(List.of(new Task(sweep, new SweepPoint("all", topology, settings), true)), 7);

        assertThat(ChunkCodec.decode(ChunkCodec.encode(List.of(chunk))))
                .usingRecursiveComparison()
                .isEqualTo(List.of(chunk));
    }

    @Test
    void decodedChunksGiveTheSameSummaries() throws IOException {
        Sweep sweep = Sweep.withSeed(3).trials(200).deadline(Time.parse("20us")).build();
        Task plain = new Task(sweep, PAIR, false);
        List<Chunk> chunks = List.of(
                new Chunk(List.of(plain), 0, 50),
                new Chunk(List.of(plain), 50),
                new Chunk(List.of(plain, new Task(sweep, PAIR.withPFast(0.9), false)), 0),
                new Chunk(List.of(new Task(sweep, Points.of("any-tree:5", bus -> bus), false)), 0),
                new Chunk(List.of(new Task(sweep, PAIR.withPFast(0.2), true)), 0),
                new Chunk(List.of(new Task(sweep, Points.of("tree:7", bus -> bus), false)), 0));

        assertThat(summaries(ChunkCodec.decode(ChunkCodec.encode(chunks))))
                .containsExactlyElementsOf(summaries(chunks));
        Chunk two = chunks.get(2);
        assertThat(new PointResult(
                        two.tasks().get(1),
                        Summary.decode(two.run().encode()).points.get(1)))
                .usingRecursiveComparison()
                .isEqualTo(new PointResult(two.tasks().get(1), two.run().points.get(1)));
    }

    @Test
    void refusesOtherVersionsAndCutBytes() {
        byte[] bytes = encode(Sweep.withSeed(1));
        assertThatThrownBy(() -> ChunkCodec.decode(Arrays.copyOf(bytes, bytes.length - 1)))
                .isInstanceOf(IOException.class);
        bytes[0] = 9;
        assertThatThrownBy(() -> ChunkCodec.decode(bytes)).hasMessage("chunks have encoding 9, not 3");
    }

    @Test
    void refusesWhatCannotTravel() {
        assertThatThrownBy(() -> encode(Sweep.withSeed(1).keepRows(true))).hasMessageContaining("keeps rows");
        assertThatThrownBy(() -> encode(Sweep.withSeed(1).phys(StandardPhy.factory(Coins.biased()))))
                .hasMessageContaining("own PHYs");
    }

    private static byte[] encode(Sweep.Builder sweep) {
        return ChunkCodec.encode(List.of(new Chunk(List.of(new Task(sweep.build(), PAIR, false)), 0)));
    }

    private static List<byte[]> summaries(List<Chunk> chunks) {
        return chunks.stream().map(chunk -> chunk.run().encode()).toList();
    }
}
