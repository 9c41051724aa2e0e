package treeid.contention.proof;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.contention.analysis.Figures;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;

/** Attempts to make the proof by parts lie. The whole search is the oracle. */
class PartsTest {
    private static final Time DEADLINE = Time.parse("6us");
    private static final double ROUNDING = 1e-6;

    private static Proof prove(Bus bus, ProofMethod method) {
        return BusAnalysis.of(bus).method(method).prove();
    }

    /** Half are within the standard's limits. The others have long cables, other synchronisers or short time-outs. */
    private static String randomBus(Random random, int mostNodes, boolean legal) {
        int size = 2 + random.nextInt(mostNodes - 1);
        StringBuilder text = new StringBuilder();
        for (int node = 0; node < size; node++) {
            List<String> attributes =
                    new ArrayList<>(List.of("edition=" + (random.nextInt(4) == 0 ? "1995" : "\"1394a\"")));
            if (random.nextInt(size * (legal ? 4 : 2)) == 0 && !(legal && text.indexOf("force_root") >= 0))
                attributes.add("force_root=true");
            if (random.nextInt(4 * size) == 0) attributes.add("initiator=true");
            if (!legal && random.nextInt(3) == 0) attributes.add("sync_ticks=" + (1 + random.nextInt(4)));
            if (!legal && random.nextInt(8 * size) == 0)
                attributes.add("config_timeout=\"" + (100 + random.nextInt(600)) + "ns\"");
            text.append("n").append(node).append(attributes).append("; ");
        }
        for (int node = 1; node < size; node++) text.append(cable(random, random.nextInt(node), node, legal));
        if (random.nextInt(8) == 0) {
            int from = random.nextInt(size - 1);
            text.append(cable(random, from, from + 1 + random.nextInt(size - from - 1), legal));
        }
        return text.toString();
    }

    private static String cable(Random random, int from, int to, boolean legal) {
        int decimetres = 5 + random.nextInt(legal || random.nextBoolean() ? 41 : random.nextBoolean() ? 200 : 796);
        String length =
                (random.nextInt(4) == 0 ? Math.max(5, decimetres - 40) / 10.0 + "m.." : "") + decimetres / 10.0 + "m";
        return "n" + from + "--n" + to + " [length=\"" + length + "\"]; ";
    }

    /** Says whether the parts decided. */
    private static boolean agreesWithTheWholeSearch(String text, Bus bus) {
        Proof parts = prove(bus, ProofMethod.PARTS);
        Proof whole = prove(bus, ProofMethod.WHOLE);
        parts.properties().forEach((property, holds) -> {
            if (holds.orElse(false))
                assertThat(whole.properties().get(property))
                        .as("%s of %s", property, text)
                        .contains(true);
            if (!holds.orElse(true))
                assertThat(whole.safe()).as("%s of %s", property, text).contains(false);
        });
        parts.bounds().ifPresent(outer -> {
            assertThat(whole.bounds()).as(text).isPresent();
            for (double pFast : new double[] {0.5, 0.8})
                assertContains(
                        text,
                        outer.figures(pFast, Optional.of(DEADLINE)),
                        whole.bounds().orElseThrow().figures(pFast, Optional.of(DEADLINE)));
        });
        return parts.safe().isPresent();
    }

    private static void assertContains(String bus, Figures outer, Figures exact) {
        if (!outer.isSolved()) return;
        assertThat(outer.exact()).isFalse();
        assertThat(outer.timeNs().min())
                .as(bus)
                .isLessThanOrEqualTo(exact.timeNs().min() + ROUNDING);
        assertThat(outer.timeNs().max())
                .as(bus)
                .isGreaterThanOrEqualTo(exact.timeNs().max() - ROUNDING);
        assertThat(outer.chanceLate()).as(bus).isGreaterThanOrEqualTo(exact.chanceLate() * (1 - ROUNDING));
        exact.roots().forEach((node, range) -> {
            assertThat(outer.roots().get(node).min()).as(bus).isLessThanOrEqualTo(range.min() + ROUNDING);
            assertThat(outer.roots().get(node).max()).as(bus).isGreaterThanOrEqualTo(range.max() - ROUNDING);
        });
    }

    private static void tryRandomBuses(int firstSeed, int count, int mostNodes) {
        int decided = 0;
        for (int seed = firstSeed; seed < firstSeed + count; seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            boolean legal = seed % 2 == 0;
            String text = randomBus(random, mostNodes, legal);
            boolean together = random.nextInt(6) == 0;
            boolean fixed = random.nextInt(6) == 0;
            Bus bus = Buses.of(
                    text,
                    settings -> (fixed ? Buses.fixed(settings) : settings)
                            .with(Setting.START, together ? BusSettings.Start.TOGETHER : BusSettings.Start.ANY));
            boolean decides = agreesWithTheWholeSearch(seed + ": " + text, bus);
            assertThat(decides || !legal).as("decides %s", text).isTrue();
            decided += decides ? 1 : 0;
        }
        assertThat(decided).isGreaterThanOrEqualTo(count * 9 / 10);
    }

    @Test
    void randomBusesOfUpToFourNodesAgree() {
        tryRandomBuses(0, 20, 4);
    }

    /** {@code -Dtreeid.buses=2000} asks for more. */
    @Test
    @Tag("slow")
    void randomBusesOfUpToFiveNodesAgree() {
        tryRandomBuses(1000, Integer.getInteger("treeid.buses", 60), 5);
    }

    /** A node in T1 waits for its children before it can see a clash. */
    @Test
    void cableThatIsSafeInAPairCanFailBesideAnother() {
        assertThat(prove(Buses.of("a [edition=1995]; a--b [length=\"14m\"]"), ProofMethod.PARTS)
                        .safe())
                .contains(true);
        assertThat(prove(Buses.of("a [edition=1995]; a--b [length=\"14m\"]; b--c"), ProofMethod.PARTS)
                        .safe())
                .contains(false);
    }

    @Test
    void longCableOnWhichNoneCanContendIsSafe() {
        assertThat(prove(
                                Buses.of(
                                        "a [force_root=true]; a--b [length=\"80m\"]; b--c; c--d; d--e; e--f; f--g; g--h"),
                                ProofMethod.AUTO)
                        .safe())
                .contains(true);
    }

    @Test
    void oneLongCableInALargeBusIsFoundAndStaged() {
        String chain = IntStream.range(0, 12)
                .mapToObj(node -> "n" + node + "--n" + (node + 1) + (node == 6 ? " [length=\"80m\"]" : ""))
                .collect(Collectors.joining("; "));
        Proof proof = prove(Buses.of(chain), ProofMethod.AUTO);

        assertThat(proof.method()).isEqualTo(ProofMethod.PARTS);
        assertThat(proof).hasToString("unsafe: never-stuck fails");
        assertThat(proof.counterexample().orElseThrow().staging()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"pair", "chain:3", "chain:4", "star:5", "a [edition=1995]; a--b; b--c; b--d [length=\"1m\"]"})
    void outerWorstMeanIsWithinATenth(String text) {
        Bus bus = Buses.of(text);
        double exactNs = prove(bus, ProofMethod.WHOLE)
                .bounds()
                .orElseThrow()
                .expectedNs(0.5)
                .max();

        assertThat(prove(bus, ProofMethod.PARTS)
                        .bounds()
                        .orElseThrow()
                        .expectedNs(0.5)
                        .max())
                .isBetween(exactNs - ROUNDING, 1.1 * exactNs);
    }
}
