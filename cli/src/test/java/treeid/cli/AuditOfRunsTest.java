package treeid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static treeid.cli.AuditTest.having;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Emulated buses, as an instrument at one end of a cable would record them. */
class AuditOfRunsTest {
    private static final double TICK_NS = 20.345052;
    private static final double[] PERIODS_PS = {1000, 2000, 6250, 10_000, 12_500, 20_000, 20_833.33, 41_666.67};

    @TempDir
    Path folder;

    /** A run, and the cable between its nodes {@code near} and {@code far}. */
    private record Run(JsonNode json, ProbedCable cable, String options) {
        List<Double> waitsNs(String node) {
            List<Double> waits = new ArrayList<>();
            json.get("rounds")
                    .forEach(round -> round.get("throws").forEach(thrown -> {
                        if (thrown.get("node").asText().equals(node))
                            waits.add(thrown.get("wait_ns").asDouble());
                    }));
            return waits;
        }

        boolean farIsParent() {
            return json.get("nodes").findParents("parent").stream()
                    .anyMatch(node -> node.get("name").asText().equals("near")
                            && node.get("parent").asText().equals("far"));
        }

        long fastThrows(String node) {
            return json.get("rounds").findParents("coin").stream()
                    .filter(thrown -> thrown.get("node").asText().equals(node)
                            && thrown.get("coin").asText().equals("fast"))
                    .count();
        }
    }

    private Run run(String bus, double metres, String options) throws IOException {
        Path vcd = folder.resolve("run.vcd");
        Cli run = Cli.run("run " + bus + " --start together --json --cable " + metres + "m " + options + " --vcd", vcd);
        assertThat(run.exit()).as(run.out()).isZero();
        ProbedCable cable = ProbedCable.of(vcd, "near.port0", "far.port0", Math.round(5050 * metres));
        return new Run(run.json(), ProbedCable.of("zz 777").then(cable), " --json --cable " + metres + "m");
    }

    private Run legalRun(String bus, SplittableRandom random) throws IOException {
        StringBuilder options = new StringBuilder("--seed " + random.nextInt(1_000_000));
        boolean old = false;
        for (String node : List.of("near", "far")) {
            String set = " --set " + node + ".";
            options.append(set + "p_fast=" + random.nextInt(2, 9) / 10.0 + set + "sync_ticks=" + random.nextInt(1, 3));
            if (random.nextInt(4) == 0) {
                old = true;
                options.append(set + "edition=1995");
            } else {
                options.append(
                        set + "fast=" + ticks(random.nextInt(38, 42)) + set + "slow=" + ticks(random.nextInt(79, 83)));
            }
        }
        return run(bus, random.nextInt(1, old ? 10 : 80) / 2.0, options.toString());
    }

    private static String ticks(int count) {
        return Math.round(count * TICK_NS) + "ns";
    }

    private static Cli audit(ProbedCable cable, double periodPs, String options, SplittableRandom random) {
        ProbedCable sampled = cable.skewed(random.nextInt(8000)).sampled(periodPs);
        if (periodPs <= 20_000 && random.nextBoolean()) sampled = sampled.glitched(periodPs, random);
        if (periodPs == 20_000)
            return Cli.on("", sampled.voltsCsv(20_000, random), "audit - " + ProbedCable.PAIRS + options);
        return random.nextBoolean()
                ? Cli.on("", sampled.vcd(), "audit - " + ProbedCable.PAIRS + options)
                : Cli.on("", sampled.comparatorCsv(), "audit - " + ProbedCable.COMPARATORS + options);
    }

    private static void assertGivesBack(Run run, Cli audit, double periodPs) {
        JsonNode json = audit.json();
        assertThat(audit.exit()).as(audit.out()).isZero();
        assertThat(json.get("resets")).hasSize(1);
        assertThat(json.at("/resets/0/root").asText())
                .isEqualTo(run.json().get("root").asText());
        for (String end : List.of("near", "far")) {
            List<Double> waits = run.waitsNs(end);
            assertThat(json.at("/resets/0/rounds").asInt()).as(audit.out()).isEqualTo(waits.size());
            for (int round = 0; round < waits.size(); round++) {
                // A glitch beside a change blurs it.
                assertThat(json.at("/resets/0/waits/" + round + "/" + end + "_ns")
                                .asDouble())
                        .as(audit.out())
                        .isCloseTo(waits.get(round), within(periodPs / 1000 + 30));
            }
            if (waits.isEmpty()) continue;
            JsonNode measured = json.get(end);
            assertThat(measured.get("throws").asInt()).isEqualTo(waits.size());
            assertThat(measured.get("p_fast").asDouble())
                    .isCloseTo((double) run.fastThrows(end) / waits.size(), within(1e-9));
            for (JsonNode thrown : run.json().get("rounds").findParents("coin")) {
                String coin = thrown.get("coin").asText();
                if (!thrown.get("node").asText().equals(end)) continue;
                // The run tells waits on a clock without error.
                assertThat(thrown.get("wait_ns").asDouble())
                        .as(audit.out())
                        .isBetween(
                                measured.get(coin + "_low_ns").asDouble() - 0.2,
                                measured.get(coin + "_high_ns").asDouble() + 0.2);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void legalChipsGiveBackTheirWaitsAndCoins(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Run run = legalRun("near--far", random);
        double periodPs = PERIODS_PS[random.nextInt(6)];
        ProbedCable cable = run.cable().then(ProbedCable.packet(200, 10.1725, '1'));

        assertGivesBack(run, audit(cable, periodPs, run.options(), random), periodPs);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void legalChipsNeverFailWhereverTheCaptureIsCut(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> buses = List.of("near--far", "near--far;far--c", "near--far;near--b;far--c;c--d");
        Run run = legalRun(buses.get(random.nextInt(buses.size())), random);
        ProbedCable cable = run.cable().then(ProbedCable.packet(200, 10.1725, '0'));
        for (int cut = 0; cut < 5; cut++) {
            long fromPs = random.nextLong(166_000_000, run.cable().endPs() - 1_000_000);
            ProbedCable part = cable.between(fromPs, random.nextLong(fromPs + 500_000, cable.endPs()));
            double periodPs = PERIODS_PS[random.nextInt(PERIODS_PS.length)];
            // A few changes need not show their grid.
            Cli audit = audit(
                    part, periodPs, run.options() + " --sample-period " + Math.round(periodPs + 1000) + "ps", random);

            if (audit.exit() == 2) assertThat(audit.err()).containsAnyOf("never Z", "cannot show Z");
            else
                assertThat(having(audit.json(), "status", "failed"))
                        .as(audit.out())
                        .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void chipWithAWrongWaitFailsByItself(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> ends = random.nextBoolean() ? List.of("near", "far") : List.of("far", "near");
        String coin = random.nextBoolean() ? "fast" : "slow";
        int[] wrongTicks = coin.equals("fast") ? new int[] {33, 35, 45, 48} : new int[] {72, 75, 92, 96};
        Run run = run(
                "near--far",
                4.5,
                "--seed " + seed + " --coins " + ends.get(0) + "=" + coin + " --coins " + ends.get(1) + "=slow --set "
                        + ends.get(0) + "." + coin + "=" + ticks(wrongTicks[random.nextInt(4)]));
        Cli audit = audit(run.cable(), PERIODS_PS[random.nextInt(4)], run.options() + " --edition 1394a", random);

        assertThat(having(audit.json(), ends.get(1), "failed")).as(audit.out()).isEmpty();
        assertThat(having(audit.json(), ends.get(0), "failed")).as(audit.out()).contains(coin + "-wait");
        assertThat(audit.exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void legalChipsNeverFailThroughAPoorProbe(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Run run = legalRun("near--far", random);
        ProbedCable.Scope scope = new ProbedCable.Scope(
                1000L * List.of(2, 4, 8, 10).get(random.nextInt(4)),
                random.nextDouble(0.135, 0.265),
                10 * Math.pow(20, random.nextDouble()),
                random.nextDouble(0.3, 1),
                random.nextInt(3) * random.nextDouble(0.03),
                random.nextInt(3) * random.nextDouble(0.03));
        String csv = run.cable().then(ProbedCable.packet(64, 10.1725, '1')).voltsCsv(scope, random);
        Cli audit = Cli.on("", csv, "audit - " + ProbedCable.PAIRS + run.options());
        String told = scope
                + audit.err()
                + audit.json().get("checks").findParents("status").stream()
                        .filter(check -> check.get("status").asText().equals("failed"))
                        .map(check -> check.get("detail"))
                        .toList();
        boolean fair = scope.megahertz() > 30
                && scope.damping() > 0.5
                && scope.lineNoiseVolts() + scope.ownNoiseVolts() < scope.swingVolts() / 10;

        assertThat(audit.exit()).as(told).isIn(fair ? List.of(0) : List.of(0, 4));
        assertThat(audit.json().get("resets")).as(told).hasSize(audit.exit() == 0 ? 1 : 0);
        if (audit.exit() == 4) assertThat(audit.err()).contains("too poor");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.135, 0.265})
    void wrongWaitStillFailsThroughNoiseAndRinging(double swingVolts) throws IOException {
        Run run = run("near--far", 4.5, "--seed 1 --coins near=fast --coins far=slow --set near.fast=700ns");
        String csv = run.cable()
                .voltsCsv(new ProbedCable.Scope(4000, swingVolts, 40, 0.4, 0, 0.02), new SplittableRandom(1));
        assertThat(having(Cli.on("", csv, "audit - --json " + ProbedCable.PAIRS).json(), "status", "failed"))
                .containsExactly("fast-wait");
    }

    /** The manual's way to audit a run. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void whatAPortSensesPassesThoughResetsOverlap(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Path vcd = folder.resolve("run.vcd");
        List<Object> actions = new ArrayList<>(List.of(vcd));
        for (int i = 0, micros = 0; i < 3; i++)
            actions.addAll(List.of(
                    "--at",
                    (micros += random.nextInt(1, 400)) + "us n" + random.nextInt(2)
                            + (random.nextBoolean() ? " long-reset" : " short-reset")));
        Cli run = Cli.run(
                "run " + (seed % 2 == 0 ? "pair" : "chain:3") + " --seed " + seed + " --vcd", actions.toArray());
        assertThat(run.exit()).as(run.err()).isZero();
        Cli audit = Cli.run("audit --tpa n0.port0.rx_tpa --tpb n0.port0.rx_tpb", vcd);
        assertThat(audit.exit()).as(audit.out()).isZero();
    }

    static IntStream moreSeeds() {
        return IntStream.range(10, Integer.getInteger("treeid.seeds", 210));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("moreSeeds")
    void allThatHoldsForMoreSeeds(int seed) throws IOException {
        legalChipsGiveBackTheirWaitsAndCoins(seed);
        legalChipsNeverFailWhereverTheCaptureIsCut(seed);
        chipWithAWrongWaitFailsByItself(seed);
        legalChipsNeverFailThroughAPoorProbe(seed);
        whatAPortSensesPassesThoughResetsOverlap(seed);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("moreSeeds")
    void drivenAndSensedLevelsOfALegalRunPass(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> buses = List.of(
                "near--far",
                "near--far --initiator far",
                "near--far;far--c;far--d",
                "near--far;near--b;far--c --initiator b");
        Run run = legalRun(buses.get(seed % buses.size()), random);
        for (String signals : List.of(
                "--tpa near.port0.tx_tpa --tpb far.port0.tx_tpa", "--tpa near.port0.rx_tpa --tpb near.port0.rx_tpb")) {
            Cli audit = Cli.run("audit " + signals + run.options(), folder.resolve("run.vcd"));

            assertThat(audit.exit()).as(audit.out()).isZero();
            assertThat(audit.json().at("/resets/0/root").asText())
                    .as(audit.out())
                    .isEqualTo(run.farIsParent() ? "far" : "near");
            if (seed % buses.size() < 2) assertGivesBack(run, audit, 0);
        }
    }

    /** To count each wait that ended in time would give 0.67 here. */
    @Test
    void resetsThatCutRoundsOffLeaveAFairCoinFair() {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder script = new StringBuilder("zz 500");
        for (int reset = 0; reset < 600; reset++) {
            int waitNs = random.nextBoolean() ? 814 : 1628;
            int cutNs = random.nextBoolean() ? 1200 : 1733;
            script.append(", 11 1300, zz 61, 00 83, zz " + Math.min(waitNs, cutNs));
            if (waitNs < cutNs) script.append(", 00 83, zz " + (cutNs - waitNs - 83));
        }
        JsonNode near = Cli.on("", ProbedCable.of(script.toString()).vcd(), "audit - --json " + ProbedCable.PAIRS)
                .json()
                .get("near");

        assertThat(near.get("throws").asInt()).isBetween(250, 350);
        assertThat(0.5)
                .isBetween(
                        near.get("p_fast_low").asDouble(),
                        near.get("p_fast_high").asDouble());
    }

    /** sigrok has no z, so each pair of the run's VCD is first split into two comparators' channels. */
    @Tag("interop")
    @ParameterizedTest
    @ValueSource(
            strings = {"vcd", "csv", "csv:label=channel", "csv:time=true", "csv:time=true:dedup=true:label=channel"})
    void resamplingBySigrokKeepsWaitsAndCoins(String format) throws Exception {
        Run run = run(
                "near--far",
                4.5,
                "--seed 5 --set near.fast=773ns --set far.slow=1648ns --set far.p_fast=0.7"
                        + " --coins near=fast,slow,fast,slow --coins far=fast,slow,fast,slow");
        StringBuilder vcd = new StringBuilder("$timescale 1 ns $end\n");
        for (String channel : List.of("! a1", "% a0", "& b1", "* b0")) vcd.append("$var wire 1 " + channel + " $end\n");
        vcd.append("$enddefinitions $end\n");
        run.cable().levels().forEach((timePs, pairs) -> {
            vcd.append("#" + timePs / 1000 + "\n");
            for (int i = 0; i < 4; i++)
                vcd.append((pairs.charAt(i / 2) == "10".charAt(i % 2) ? "1" : "0") + "!%&*".charAt(i) + "\n");
        });
        Path exact = Files.writeString(folder.resolve("exact.vcd"), vcd);
        Path session = folder.resolve("capture.sr");
        Path export = folder.resolve("export");
        sigrok("-I", "vcd:downsample=10", "-i", exact, "-o", session);
        sigrok("-i", session, "-O", format, "-o", export);

        Cli audit = Cli.run("audit --json " + ProbedCable.COMPARATORS, export);

        assertGivesBack(run, audit, 10_000);
        assertThat(audit.json().get("sample_period_ns").asDouble()).isEqualTo(10);
        assertThat(having(audit.json(), "status", "passed")).hasSize(11);
    }

    private static void sigrok(Object... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("sigrok-cli"));
        for (Object argument : arguments) command.add(argument.toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
