package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import treeid.phy.PhyState;
import treeid.phy.bus.Bus;
import treeid.phy.bus.Setting;
import treeid.phy.engine.Snapshot;

/** The table in docs/self-id.md, which sets our times beside those of real hardware. */
@Tag("slow")
class MeasuredTimesTest {
    private static final int RUNS = 200;
    private static final double QUADLET_US = 0.3255;
    private static final String DECK = "deck [edition=1995]; ";
    private static final String CHAIN = "deck--hub--analyser--host; ";

    /** When the analyser entered R0, and when each first quadlet of a packet had passed it. */
    private record Seen(List<Double> resetsUs, List<Double> quadletsUs) {
        double resetToQuadlet(int half) {
            return quadletsUs.get(0) - resetsUs.get(half);
        }

        double halves() {
            return resetsUs.get(1) - resetsUs.get(0);
        }
    }

    private static double mean(int syncTicks, String bus, String asker, String reset, ToDoubleFunction<Seen> figure) {
        String root = bus.contains("host") ? "host" : asker;
        Bus built = TestBus.inline(bus + root + " [force_root=true]; " + asker + " [at=\"2ms " + reset + "-reset\"]")
                .freeClocks()
                .with(settings -> settings.with(Setting.SYNC_TICKS, syncTicks))
                .bus();
        return IntStream.range(0, RUNS)
                .mapToDouble(seed -> {
                    Seen seen = new Seen(new ArrayList<>(), new ArrayList<>());
                    BringUp.of(built)
                            .seed(seed)
                            .listen((before, after) -> {
                                double micros = after.time().nanos() / 1000;
                                if (!built.name(after.node()).equals("analyser") || micros < 1900) return;
                                if (after.state() == PhyState.R0_RESET_START && before.state() != after.state())
                                    seen.resetsUs().add(micros);
                                if (packet(after) != 0 && packet(after) != packet(before))
                                    seen.quadletsUs().add(micros + QUADLET_US);
                            })
                            .run();
                    return figure.applyAsDouble(seen);
                })
                .average()
                .orElseThrow();
    }

    private static long packet(Snapshot node) {
        return IntStream.range(0, node.portCount())
                .mapToLong(port -> node.port(port).received() | node.port(port).transmitted())
                .reduce(0, (one, other) -> one | other);
    }

    private static double[] times(int syncTicks) {
        return new double[] {
            mean(syncTicks, "deck--analyser--host; ", "host", "short", seen -> seen.resetToQuadlet(0)),
            mean(syncTicks, DECK + CHAIN, "hub", "short", Seen::halves),
            mean(syncTicks, DECK + CHAIN, "host", "short", Seen::halves),
            mean(syncTicks, "deck--analyser; ", "analyser", "long", seen -> seen.resetToQuadlet(0)),
            mean(syncTicks, CHAIN, "host", "long", seen -> seen.resetToQuadlet(0)),
            mean(syncTicks, DECK + CHAIN, "host", "short", seen -> seen.resetToQuadlet(1)),
            mean(syncTicks, DECK + "deck--analyser--host; ", "host", "short", seen -> seen.resetToQuadlet(0)),
            mean(
                    syncTicks,
                    CHAIN,
                    "host",
                    "long",
                    seen -> seen.quadletsUs().get(1) - seen.quadletsUs().get(0))
        };
    }

    private static double[] column(int index) throws IOException {
        return Pattern.compile("(?m)\\| ([\\d.]+) \\| ([\\d.]+) \\| ([\\d.]+) \\|$")
                .matcher(Files.readString(Path.of("../docs/self-id.md")))
                .results()
                .mapToDouble(row -> Double.parseDouble(row.group(index)))
                .toArray();
    }

    @Test
    void manualGivesOurTimesAndTheClosestSetting() throws IOException {
        assertThat(times(2)).containsExactly(column(2), within(0.006));
        assertThat(times(4)).containsExactly(column(3), within(0.006));
        double[] measured = column(1);
        ToDoubleFunction<Integer> distance = syncTicks -> {
            double[] ours = times(syncTicks);
            return IntStream.range(0, ours.length)
                    .mapToDouble(row -> Math.abs(ours[row] - measured[row]))
                    .sum();
        };
        assertThat(IntStream.rangeClosed(2, 7).boxed().min(Comparator.comparingDouble(distance)))
                .contains(4);
    }
}
