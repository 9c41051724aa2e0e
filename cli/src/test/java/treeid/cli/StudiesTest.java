package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

/** The studies that a sweep's axes and columns are there for. */
class StudiesTest {
    private static List<CSVRecord> rows(String command) throws IOException {
        Cli run = Cli.run(command);
        assertThat(run.exit()).as(run.err()).isZero();
        return CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(run.out()))
                .getRecords();
    }

    private static double number(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }

    @Test
    void theNodeThatWaitsLongerBecomesRoot() throws IOException {
        List<CSVRecord> rows = rows(
                "sweep pair --ideal --set n0.p_fast=0.1,0.5,0.8 --set n1.p_fast=0.3,0.9 --trials 1e4 --seed 1 --roots-out -");
        assertThat(rows).hasSize(12);
        for (CSVRecord row : rows) {
            double a = number(row, "n0.p_fast");
            double b = number(row, "n1.p_fast");
            double n0 = (1 - a) * b / ((1 - a) * b + a * (1 - b));
            double width = number(row, "share_high") - number(row, "share_low");
            assertThat(width).isBetween(0.001, 0.02);
            assertThat(number(row, "share")).isCloseTo(row.get("node").equals("n0") ? n0 : 1 - n0, within(width));
        }
    }

    @Test
    void nodeThatNeverWinsHasARowAndABound() throws IOException {
        CSVRecord loser = rows("sweep pair --force-root n0 --p-fast 0.5 --trials 100 --roots-out -")
                .get(1);
        assertThat(number(loser, "share")).isZero();
        assertThat(number(loser, "share_high")).isCloseTo(0.036, within(0.001));
    }

    /** Of the 16 labelled trees on four nodes, 12 are chains and 4 are stars. */
    @Test
    void anyTreeOfFourIsThreeQuartersChain() throws IOException {
        List<CSVRecord> rows = rows("sweep any-tree:4 chain:4 star:4 --p-fast 0.5 --trials 2e4 --seed 1 --out -");
        assertThat(number(rows.get(0), "mean_election_ns"))
                .isCloseTo(
                        0.75 * number(rows.get(1), "mean_election_ns") + 0.25 * number(rows.get(2), "mean_election_ns"),
                        within(35.0));
        assertThat(rows).extracting(row -> row.get("max_hops")).containsExactly("3", "3", "2");
    }

    @Test
    void aRowsCommandReplaysItsTrials() throws IOException {
        List<CSVRecord> rows = rows(
                "sweep any-tree:9 random:6 --p-fast 0.3 --set n2.edition=1995 --waits spread --trials 4 --seed 7 --trials-out -");
        assertThat(rows).hasSize(8);
        for (CSVRecord row : rows) {
            JsonNode run = Cli.run(
                            row.get("run").replace("treeid ", "") + " --seed 7 --json --trial " + row.get("trial"))
                    .json();
            assertThat(run.get("root").asText()).isEqualTo(row.get("root"));
            assertThat(run.get("election_ns").asDouble()).isEqualTo(number(row, "election_ns"));
        }
    }

    @Test
    void shapesTakeListsOfSizesAndRandomOnesShowTheirSeed() throws IOException {
        assertThat(
                        rows(
                                "sweep chain:2,4 star:3:7:4 random:12 random:5,6@2 ring:3 --p-fast 0.5 --trials 1 --seed 7 --out -"))
                .extracting(row -> row.get("bus") + " " + row.get("nodes"))
                .containsExactly(
                        "chain:2 2",
                        "chain:4 4",
                        "star:3 3",
                        "star:7 7",
                        "random:12@7 12",
                        "random:5@2 5",
                        "random:6@2 6",
                        "ring:3 3");
        Cli.run("sweep chain:1,000").isRefused("thousands");
        Cli.run("sweep chain:2,x").isRefused("'x' is not a whole number");
        Cli.run("sweep chain:1:9000:1").isRefused("at most 256 sizes");
        Cli.run("elect firewire --network any-tree:5").isRefused("for run and sweep");
    }

    @Test
    void rowsOfSweepsThatDifferInAnyOptionDiffer() throws IOException {
        List<String> options = List.of(
                "",
                " --clocks locked",
                " --waits nominal",
                " --start together",
                " --ideal",
                " --cable 1m..2m",
                " --sync-ticks 3",
                " --force-root n0",
                " --initiator n0",
                " --config-timeout 1ms",
                " --time-limit 1ms",
                " --set n0.ppm=5",
                " --backoff 1us/2us");
        Set<String> commands = new HashSet<>();
        for (String option : options)
            commands.add(rows("sweep pair --p-fast 0.5 --trials 1 --seed 1 --out -" + option)
                    .get(0)
                    .get("run"));
        assertThat(commands).hasSameSizeAs(options);
    }

    @Test
    void aRowSaysWhenItsCableLengthDidNotApply() throws IOException {
        assertThat(rows("sweep a--b[length=2m] pair --p-fast 0.5 --trials 1 --out -"))
                .extracting(row -> row.get("cable_applies") + " " + row.get("longest_cable_m"))
                .containsExactly("false 2", "true 4.5");
    }

    @Test
    void failuresAreCountedByTheCauseThatRunGives() throws IOException {
        for (String options : List.of("--cable 150m", "--cable 80m --initiator n0", "--time-limit 170us")) {
            CSVRecord row = rows("sweep pair --p-fast 0.5 --trials 20 --seed 1 --out - " + options)
                    .get(0);
            List<String> told = IntStream.range(0, 20)
                    .mapToObj(trial -> Cli.run("run pair --seed 1 --no-self-id --trial " + trial + " " + options))
                    .filter(run -> run.exit() != 0)
                    .map(run -> run.out().toLowerCase(Locale.ROOT))
                    .toList();
            assertThat(told).isNotEmpty().hasSize((int) number(row, "failed"));
            assertThat(told).filteredOn(text -> text.contains("two roots:")).hasSize((int) number(row, "two_roots"));
            assertThat(told)
                    .filteredOn(text -> text.contains("stuck handshake:"))
                    .hasSize((int) number(row, "stuck"));
            assertThat(told)
                    .filteredOn(text -> text.contains("at the time limit"))
                    .hasSize((int) number(row, "unsettled"));
        }
    }

    @Test
    void aTailThatCannotBeTiltedIsMarkedAsCounted() throws IOException {
        assertThat(
                        rows(
                                "sweep pair --backoff standard,814ns/1221ns/1628ns --deadline 30us --trials 2000 --seed 1 --out -"))
                .extracting(row -> row.get("p_late_method"))
                .containsExactly("tilted", "counted");
    }

    @Test
    void theWidthOfDrawnTreesIsJudgedByAllOfThem() {
        JsonNode sweep = Cli.run("sweep any-tree:30 --p-fast 0.5 --trials 200 --seed 1 --json")
                .json();
        int hops = sweep.at("/points/0/max_hops").asInt();
        assertThat(sweep.get("warnings"))
                .extracting(JsonNode::asText)
                .containsExactly(
                        "any-tree:30: some of its trees are up to " + hops + " hops across; the standard allows 16");
    }
}
