package treeid.contention.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import treeid.phy.bus.BackoffRule;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Cable;
import treeid.phy.bus.Location;
import treeid.phy.bus.Node;
import treeid.phy.bus.Setting;
import treeid.phy.bus.SettingHolder;
import treeid.phy.bus.Topology;

/** Each declared setting reaches checkpoints and clusters. A new one fails here until it is given a value to try. */
class EverySettingTest {
    private static final Map<String, String> VALUES = Arrays.stream("""
            force_root=true initiator=true p_fast=1e-40 force_root_timeout=9us edition=1995 fast=500ns slow=2us..3us backoff=1us/2us/3us
            config_timeout=99us sync_ticks=5 ppm=-33.5 phase=7ns speed=S100 link=false contender=true power_class=3 gap_count=9
            delay_code=1 ports=5 absent_ports=0 length=2m..9m delay=31ns plug_at=1ms unplug_at=2ms cable=7m clocks=locked waits=nominal start=together
            counts_doubled_reset=true at=1ms~short-reset manager=linux repair=short cycle_master=false
            time_limit=3ms engine=every-tick""".split("\\s+"))
            .map(pair -> pair.replace('~', ' '))
            .collect(Collectors.toMap(pair -> pair.split("=", 2)[0], pair -> pair.split("=", 2)[1]));

    private static final Sweep SWEEP = Sweep.withSeed(1).trials(5).build();

    private static SweepPoint point(Node node, Cable cable, BusSettings bus) {
        return new SweepPoint("", Topology.of(List.of(node, Node.named("b")), List.of(cable)), bus);
    }

    private static SweepPoint plain() {
        return point(Node.named("true"), Cable.between(0, 1), BusSettings.defaults());
    }

    private static <T extends SettingHolder<T>> T set(Setting<?> setting, T holder) {
        return holder.with(setting.read(VALUES.get(setting.name())));
    }

    /** The first node is named "true", so that the value of its flags also serves the options that name a node. */
    static Stream<Object[]> settings() {
        return Stream.of(
                        Setting.all(Setting.Scope.NODE).stream().map(one -> new Object[] {
                            one.name(), point(set(one, Node.named("true")), Cable.between(0, 1), BusSettings.defaults())
                        }),
                        Setting.all(Setting.Scope.CABLE).stream().map(one -> new Object[] {
                            one.name(), point(Node.named("true"), set(one, Cable.between(0, 1)), BusSettings.defaults())
                        }),
                        Setting.all(Setting.Scope.BUS).stream().map(one -> new Object[] {
                            one.name(), point(Node.named("true"), Cable.between(0, 1), set(one, BusSettings.defaults()))
                        }))
                .flatMap(cases -> cases);
    }

    private static UUID digest(SweepPoint point) {
        return new ExperimentDigests(2).of(SWEEP, List.of(point));
    }

    private static Chunk chunk(SweepPoint point) {
        return new Chunk(List.of(new Task(SWEEP, point, false)), 0);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("settings")
    void changesTheDigestOrElseNoResult(String name, SweepPoint changed) {
        if (name.equals("engine"))
            assertThat(chunk(changed).run().encode())
                    .isEqualTo(chunk(plain()).run().encode());
        else assertThat(digest(changed)).isNotEqualTo(digest(plain()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("settings")
    void survivesTheJourneyToACluster(String name, SweepPoint changed) throws IOException {
        List<Chunk> sent = List.of(chunk(changed));
        assertThat(ChunkCodecTest.afterTheJourney(sent))
                .usingRecursiveComparison()
                .ignoringFieldsOfTypes(Location.class)
                .isEqualTo(sent);
    }

    @Test
    void ruleFromAFileCountsByItsTextAndStaysHere(@TempDir Path folder) throws IOException {
        List<UUID> digests = new ArrayList<>();
        for (String text : List.of("one", "one", "two")) {
            Path file = Files.writeString(folder.resolve(digests.size() + ".java"), text);
            SweepPoint point = point(
                    Node.named("a").with(Setting.BACKOFF, new BackoffRule.JavaFile(file)),
                    Cable.between(0, 1),
                    BusSettings.defaults());
            digests.add(digest(point));
            assertThatThrownBy(() -> ChunkCodec.encode(List.of(chunk(point)))).hasMessageContaining("is code");
        }
        assertThat(digests.get(0)).isEqualTo(digests.get(1)).isNotEqualTo(digests.get(2));
    }
}
