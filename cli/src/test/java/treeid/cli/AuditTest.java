package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static treeid.cli.ProbedCable.COMPARATORS;
import static treeid.cli.ProbedCable.PAIRS;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hand-made waveforms, each of which could draw a wrong verdict. */
class AuditTest {
    private static final String RESET = "zz 501, 11 1380, zz 63, ";
    private static final String CLASH = "0z 21, 00 80, z0 21, ";

    /** After {@link #CLASH}: the near end waits 814 ns, and the far end 1628 ns. */
    private static final String FAR_WINS = "zz 793, 0z 835, 01 82, z1 110, zz 2003";

    private static final String ELECTION = RESET + CLASH + FAR_WINS;

    @TempDir
    Path folder;

    private static Cli audit(String script, String options) {
        return Cli.on("", ProbedCable.of(script).vcd(), "audit - " + PAIRS + options);
    }

    static JsonNode check(JsonNode audit, String name) {
        for (JsonNode check : audit.get("checks")) {
            if (check.get("name").asText().equals(name)) return check;
        }
        throw new AssertionError(name);
    }

    static List<String> having(JsonNode audit, String field, String status) {
        List<String> names = new ArrayList<>();
        audit.get("checks").forEach(check -> {
            if (check.get(field).asText().equals(status))
                names.add(check.get("name").asText());
        });
        return names;
    }

    @Test
    void tellsTheElectionAndPassesOnlyWhatItSaw() {
        Cli run = audit(ELECTION, " --json");
        JsonNode reset = run.json().at("/resets/0");

        assertThat(run.exit()).isZero();
        assertThat(reset.toString()).isEqualTo("""
                        {"start_ns":501,"length_ns":1380,"kind":"short","rounds":1,"root":"far",\
                        "waits":[{"near_coin":"fast","near_ns":814,"far_coin":"slow","far_ns":1628}]}""");
        assertThat(having(run.json(), "near", "passed"))
                .containsExactly("parent-handshake", "contention-start", "contention-child", "fast-wait");
        assertThat(having(run.json(), "far", "passed"))
                .containsExactly("child-handshake", "contention-start", "contention-root", "slow-wait", "end-of-wait");
        assertThat(having(run.json(), "status", "passed")).contains("elects");
        assertThat(having(run.json(), "status", "skipped")).contains("contention-tie", "state-timeout", "leaf");
        assertThat(run.json().at("/near/p_fast_low").asDouble()).isCloseTo(0.025, within(1e-6));
        assertThat(audit(ELECTION, "").out())
                .contains("far is root", "round 1: near fast (814 ns), far slow (1628 ns)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0z 503, zz 4000                                                  | near | parent-handshake
            z0 503, zz 4000                                                  | far  | parent-handshake
            z0 90, 10 31, z0 3001, zz 4000                                   | near | child-handshake
            0z 21, 00 80, z0 601, zz 213, 0z 1415, 01 82, z1 110, zz 2003    | far  | parent-handshake
            0z 21, 00 80, z0 21, zz 793, 0z 21, 00 80, 0z 601, zz 1000       | near | parent-handshake
            0z 21, 00 80, z0 21, zz 793, 00 2001                             | near | contention-tie
            0z 21, 00 80, z0 21, zz 713, 0z 915, 01 82, z1 110, zz 2003      | near | fast-wait
            0z 21, 00 80, z0 21, zz 1700, 0z 1, 00 80, zz 100                | far  | slow-wait
            0z 21, 00 80, z0 21, zz 793, 0z 835, 00 82, zz 110               | far  | contention-root
            0z 21, 00 80, z0 21, zz 793, 0z 601, 01 82, z1 110, zz 2003      | far  | end-of-wait
            0z 21, 00 80, z0 21, zz 793, 0z 4001                             | far  | contention-root
            0z 900001                                                        | near | state-timeout
            """)
    void faultyEndIsNamedWithItsRule(String script, String end, String rule) {
        Cli run = audit(RESET + script, " --json --sample-period 1ns");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(having(run.json(), end, "failed")).contains(rule);
        assertThat(check(run.json(), rule).get("detail").asText()).contains(end + ": at 0.00");
    }

    @Test
    void innocentEndIsNotBlamed() {
        Cli run = audit(RESET + CLASH + "zz 713, 0z 915, 01 82, z1 110, zz 2003", " --json");

        assertThat(having(run.json(), "near", "failed")).containsExactly("fast-wait");
        assertThat(having(run.json(), "far", "failed")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            11 1300                                   | short   | passed
            01 700, 11 1400                           | short   | passed
            11 166750                                 | long    | passed
            z0 300, 1z 90, 11 166670                  | long    | passed
            11 169500                                 | doubled | passed
            11 1400, zz 63, 0z 1200, z1 90, 11 166670 | short   | passed
            11 700                                    | illegal | failed
            11 2100                                   | illegal | failed
            11 83400                                  | illegal | failed
            11 166400                                 | illegal | failed
            11 167500                                 | illegal | failed
            11 168000                                 | overlapping | skipped
            11 333400                                 | overlapping | skipped
            11 200000                                 | illegal | failed
            """)
    void resetIsJudgedAsTheUnionOfBothEnds(String reset, String kind, String status) {
        JsonNode audit = audit("zz 501, " + reset + ", zz 63, " + CLASH + FAR_WINS, " --json")
                .json();

        assertThat(audit.at("/resets/0/kind").asText()).isEqualTo(kind);
        assertThat(check(audit, "reset-length").get("status").asText()).isEqualTo(status);
        assertThat(having(audit, "status", "failed")).isSubsetOf("reset-length");
    }

    @Test
    void resetThatComesWhileAnEndMayBeInR1IsNotJudged() {
        JsonNode audit = audit("zz 501, 11 166750, zz 9001, 11 250000, zz 63, " + CLASH + FAR_WINS, " --json")
                .json();

        assertThat(audit.at("/resets/1/kind").asText()).isEqualTo("overlapping");
        assertThat(having(audit, "status", "failed")).isEmpty();
    }

    @Test
    void chipWithTheWaitsOf1995CannotSendAShortReset() {
        String election = CLASH + "zz 223, 0z 367, 01 82, z1 110, zz 2003";

        assertThat(audit("zz 501, 11 166750, zz 63, " + election, "").exit()).isZero();
        assertThat(audit("zz 501, 11 166750, zz 63, " + election, " --edition 1394a")
                        .exit())
                .isEqualTo(1);
        assertThat(audit(RESET + election, "").out()).contains("FAILED   reset-length", "1995 sends only long ones");
    }

    @Test
    void waitThatTheSamplingLeavesOpenIsSkipped() {
        String nearLimit = RESET + CLASH + "zz 833, 0z 795, 01 82, z1 110, zz 2003";

        assertThat(having(audit(nearLimit, " --json --sample-period 1ns").json(), "near", "failed"))
                .containsExactly("fast-wait");
        JsonNode coarser =
                check(audit(nearLimit, " --json --sample-period 10ns").json(), "fast-wait");
        assertThat(coarser.get("status").asText()).isEqualTo("skipped");
        assertThat(coarser.get("detail").asText()).contains("too coarse");
    }

    @Test
    void longWaitThatOnlyEverEndsAsRootIsNotPassed() {
        String nearWins = "z0 21, 00 80, 0z 21, zz 793, z0 835, 10 82, 1z 110, zz 2003";
        String lateRoot = CLASH + "zz 793, 0z 955, 01 82, z1 110, zz 2003";
        JsonNode slow = check(
                audit(RESET + nearWins + ", " + RESET + lateRoot, " --json").json(), "slow-wait");

        assertThat(slow.get("near").asText()).isEqualTo("passed");
        assertThat(slow.get("status").asText()).isEqualTo("skipped");
        assertThat(slow.get("detail").asText()).contains("far: too long");
    }

    @ParameterizedTest
    @ValueSource(doubles = {41_666.7, 62_500, 83_333.3, 100_000})
    void coarseSamplingPassesNothing(double periodPs) {
        ProbedCable twice = ProbedCable.of(ELECTION + ", " + ELECTION + ", " + ELECTION);
        Cli run = Cli.on("", twice.sampled(periodPs).comparatorCsv(), "audit - --json " + COMPARATORS);

        assertThat(run.exit()).isEqualTo(4);
        assertThat(run.err()).contains("too coarse");
        assertThat(having(run.json(), "status", "skipped"))
                .hasSize(run.json().get("checks").size());
        assertThat(run.json().at("/near/p_fast").isNull()).isTrue();
    }

    @Test
    void notifyThatFellBetweenSamplesIsNoSlowThrow() {
        String missed = RESET + CLASH + "zz 793, 0z 140, zz 1600, z0 30, 00 90, z0 30, " + FAR_WINS;
        JsonNode audit = audit(missed, " --json --sample-period 20ns").json();

        assertThat(having(audit, "status", "failed")).isEmpty();
        assertThat(audit.at("/resets/0/waits/0/far_ns").isNull()).isTrue();
        assertThat(check(audit, "parent-handshake").get("status").asText()).isEqualTo("skipped");
        assertThat(having(audit(missed, " --json --sample-period 2ns").json(), "near", "failed"))
                .contains("parent-handshake");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", z1 70, 11 1300, zz 9000"})
    void roundThatIsCutOffCountsForNeitherCoin(String cut) {
        JsonNode audit =
                audit(RESET + CLASH + "zz 793, 0z 403" + cut, " --json").json();

        assertThat(audit.at("/resets/0/waits/0/near_coin").asText()).isEqualTo("fast");
        assertThat(audit.at("/resets/0/root").isNull()).isTrue();
        assertThat(audit.at("/near/throws").asInt()).isZero();
        assertThat(audit.at("/far/throws").asInt()).isZero();
        assertThat(having(audit, "status", "failed")).isEmpty();
    }

    @Test
    void chipWithAFasterClockMayNotifyForLessThanATick() {
        assertThat(audit(RESET + "0z 41, 00 17, 0z 43, zz 793, 0z 775, 01 82, z1 110, zz 2003", "")
                        .out())
                .contains(" 0 failed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1z 9, "})
    void answerMayShowWithItsNotifyOrJustBefore(String skew) {
        JsonNode audit = audit(RESET + CLASH + "zz 793, " + skew + "10 82, 1z 110, zz 2003", " --json")
                .json();

        assertThat(having(audit, "status", "failed")).isEmpty();
        assertThat(audit.at("/resets/0/root").asText()).isEqualTo("near");
        assertThat(audit.at("/far/throws").asInt()).isEqualTo(1);
    }

    @Test
    void clashOfOneSampleIsARound() {
        String script = RESET + CLASH + "zz 800, 00 20, zz 800, 0z 820, 01 80, z1 100, zz 2000";
        JsonNode audit = audit(script, " --json --sample-period 20ns").json();

        assertThat(audit.at("/resets/0/rounds").asInt()).isEqualTo(2);
        assertThat(having(audit, "status", "failed")).isEmpty();
    }

    @Test
    void captureMayBeginInMidElection() {
        Cli run = audit("zz 301, " + CLASH + FAR_WINS, " --json");

        assertThat(run.exit()).isZero();
        assertThat(run.json().at("/resets/0/start_ns").isNull()).isTrue();
        assertThat(run.json().at("/resets/0/root").asText()).isEqualTo("far");
        assertThat(run.json().at("/near/throws").asInt()).isEqualTo(1);
        assertThat(check(run.json(), "reset-length").get("status").asText()).isEqualTo("skipped");
    }

    @ParameterizedTest
    @CsvSource({
        "10.1725, 1000",
        "10.1725, 10000",
        "10.1725, 20000",
        "10.1725, 20833.3",
        "5.08625, 10000",
        "2.543125, 5000"
    })
    void packetsAreNeitherResetsNorElections(double bitNs, double periodPs) {
        ProbedCable packets = ProbedCable.packet(1500, bitNs, '1').then(ProbedCable.packet(1500, bitNs, '0'));
        Cli alone = Cli.on("", packets.sampled(periodPs).comparatorCsv(), "audit - --json " + COMPARATORS);
        ProbedCable around = packets.then(ProbedCable.of(ELECTION)).then(packets);
        Cli both = Cli.on("", around.sampled(periodPs).comparatorCsv(), "audit - --json " + COMPARATORS);

        assertThat(alone.exit()).isEqualTo(4);
        assertThat(alone.json().get("resets")).isEmpty();
        assertThat(both.exit()).as(both.out()).isZero();
        assertThat(both.json().get("resets")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"zz 9000", "zz 501, 11 166700, zz 9003", "zz 501, 11 1300, zz 63, 0z 901"})
    void captureWithNoElectionPassesNothing(String script) {
        Cli run = audit(script, "");

        assertThat(run.exit()).isEqualTo(4);
        assertThat(run.out()).doesNotContain("passed");
        assertThat(run.err()).contains("no election");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --tpa a0,a1 --tpb b1,b0 | TPA must be inverted
            --tpa a1,a0 --tpb b0,b1 | TPB must be inverted
            --tpa a0,a1 --tpb b0,b1 | TPA and TPB must be inverted
            --tpa a1 --tpb b1,b0    | cannot show Z
            --tpa a1,a0 --tpb b0    | cannot show Z
            """)
    void wrongProbesPassNothing(String signals, String cause) {
        for (String election :
                List.of(CLASH + FAR_WINS, "z0 90, 10 80, 1z 83, zz 900", "0z 90, 01 80, z1 83, zz 900")) {
            ProbedCable packet = ProbedCable.packet(64, 10.1725, '1');
            String longReset = ProbedCable.of("zz 501, 11 166750, zz 63, " + election)
                    .then(packet)
                    .comparatorCsv();
            String shortReset = ProbedCable.of(RESET + election).then(packet).comparatorCsv();

            Cli.on("", longReset, "audit - " + signals).isRefused(cause);
            assertThat(Cli.on("", shortReset, "audit - " + signals).exit()).isNotZero();
            String staggered = ProbedCable.of("zz 501, 1z 90, 11 1300, z1 90, zz 63, " + election)
                    .comparatorCsv();
            assertThat(Cli.on("", staggered, "audit - " + signals).exit()).isNotZero();
        }
    }

    @Test
    void pairsThatAreSwappedOrTheSameAreRefused() {
        Cli.run("audit - --tpa n0.tpb --tpb n0.tpa").isRefused("swapped");
        Cli.on("", ProbedCable.of(ELECTION).vcd(), "audit - --tpa a --tpb a").isRefused("same channel");
    }

    @Test
    void pairThatIsNeverIdleIsRefused() {
        Cli.on("", "time,a,b\n0,1.85,1.85\n1e-8,1.96,1.74\n", "audit - " + PAIRS)
                .isRefused("TPA ('a') is never Z");
    }

    @Test
    void thresholdDecidesWhatIsZ() {
        String volts = ProbedCable.of(ELECTION).voltsCsv(2000, new SplittableRandom(1));

        assertThat(Cli.on("", volts, "audit - --json " + PAIRS)
                        .json()
                        .at("/resets/0/start_ns")
                        .asDouble())
                .isNegative();
        assertThat(Cli.on("", volts, "audit - --threshold 0.1V " + PAIRS).exit())
                .isZero();
        assertThat(Cli.on("", volts, "audit - --threshold 300mV " + PAIRS).exit())
                .isEqualTo(4);
        Cli.on("", volts, "audit - --threshold 128 " + PAIRS).isRefused("--threshold", "mV or V");
    }

    @Test
    void gapInTheRecordingIsNoWait() {
        Cli run = audit(RESET + CLASH + "zz 300, xx 5000, zz 201, " + CLASH + FAR_WINS, " --json");

        assertThat(run.exit()).isZero();
        assertThat(run.err()).contains("cut 1 election short");
        assertThat(run.json().at("/near/throws").asInt()).isEqualTo(1);
    }

    @Test
    void jsonListsEveryResetAndTheTextTheFirst() {
        String many = String.join(", ", Collections.nCopies(25, ELECTION));

        assertThat(audit(many, " --json").json().get("resets")).hasSize(25);
        assertThat(audit(many, "").out()).contains("25 resets", "5 more resets");
    }

    @Test
    void readsWhatRunWritesAndListsItsChannels() {
        Path vcd = folder.resolve("run.vcd");
        Path nanos = folder.resolve("nanos.vcd");
        Cli.run("run pair --ideal --seed 3 --vcd", vcd);
        Cli.run("run pair --ideal --seed 3 --vcd-timescale 1ns --vcd", nanos);

        for (Cli run : List.of(
                Cli.run("audit --json --tpa n0.port0.tx_tpa --tpb n1.port0.tx_tpa", vcd),
                Cli.run("audit --json --tpa bus.n0.port0.rx_tpa --tpb bus.n0.port0.rx_tpb", vcd),
                Cli.run("audit --json --tpa n0_port0_rx_tpa --tpb n0_port0_rx_tpb", nanos))) {
            assertThat(run.exit()).as(run.out()).isZero();
            assertThat(run.json().at("/resets/0/rounds").asInt()).isEqualTo(3);
            assertThat(run.json().at("/resets/0/root").asText()).isEqualTo("far");
            assertThat(having(run.json(), "status", "passed")).hasSize(11);
        }
        Cli.run("audit --tpa TPA --tpb TPB", vcd)
                .isRefused("no channel 'TPA'", "bus.n0.port0.tx_tpa", "bus.n1.port0.rx_tpb");
        Cli.run("audit --tpa tx_tpa --tpb tx_tpb", vcd).isRefused("more than one channel");
        Cli.run("audit --tpa a", vcd).isRefused("give --tpb");
        Cli.run("audit " + PAIRS, folder).isRefused("cannot read");
    }

    @ParameterizedTest
    @CsvSource({"100, 0", "260, 1"})
    void contentionThatOutlastsTheStateTimeFails(int ties, int exit) {
        Cli run =
                audit(RESET + (CLASH + "zz 793, ").repeat(ties) + CLASH + (exit == 0 ? FAR_WINS : "zz 500"), " --json");
        assertThat(run.exit()).isEqualTo(exit);
        assertThat(having(run.json(), "status", exit == 0 ? "passed" : "failed"))
                .contains("elects");
    }

    @Test
    void offsetOfAProbeIsTakenOut() {
        StringBuilder csv = new StringBuilder("Time [ns],a (mV),b (mV)\n");
        ProbedCable.of(ELECTION)
                .voltsCsv(new ProbedCable.Scope(2000, 0.14, 200, 0.7, 0, 0.003), new SplittableRandom(1))
                .lines()
                .skip(1)
                .map(row -> row.split(",", -1))
                .forEach(row -> csv.append(Long.parseLong(row[0]) / 1000 + "," + (Integer.parseInt(row[1]) + 45) + ","
                        + (Integer.parseInt(row[2]) - 45) + "\n"));
        assertThat(having(Cli.on("", csv.toString(), "audit - --json " + PAIRS).json(), "status", "passed"))
                .contains("fast-wait", "slow-wait");
    }

    @Test
    void anEndThatStillAsksAfterItsPeerHasFinishedElectsNoRoot() {
        Cli stuck = audit(ELECTION + ", 0z 230000", " --json");
        assertThat(check(stuck.json(), "elects").get("detail").asText()).contains("asks for 230.00 us");
        assertThat(stuck.exit()).isEqualTo(1);
        assertThat(audit(ELECTION + ", 0z 900, zz 230000", "").exit()).isZero();
    }
}
