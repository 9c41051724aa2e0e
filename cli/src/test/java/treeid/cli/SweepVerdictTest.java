package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sweeps on which a kind verdict would be a false one. */
class SweepVerdictTest {
    @TempDir
    Path folder;

    private String terminal = "";
    private String warnings = "";

    private String report(String words) throws IOException {
        Path page = folder.resolve("report.html");
        Cli sweep = Cli.run(
                "sweep " + words + (words.contains("--trials") ? "" : " --trials 400") + " --ideal --seed 1 --report",
                page);
        assertThat(sweep.exit()).as(sweep.err()).isZero();
        terminal = sweep.out();
        warnings = sweep.err();
        return Files.readString(page);
    }

    private static String find(String pattern, String text) {
        Matcher found = Pattern.compile(pattern, Pattern.DOTALL).matcher(text);
        assertThat(found.find()).as(pattern).isTrue();
        return found.group(1);
    }

    private static String opening(String page) {
        return find("(<section.*?</section>)", page);
    }

    @Test
    void twoRootsAreNeverNoRootAndAFailingPointHasNoBar() throws IOException {
        String page = report("pair --edition 1995 --cable 10m:120m:10m --p-fast 0.1:0.9:0.2");
        assertThat(page)
                .contains("failed: two roots", "failed: stuck", "none is best")
                .doesNotContain("no root");
        assertThat(terminal).contains("two roots", "stuck").doesNotContain("no root");
        assertThat(terminal.lines().filter(line -> line.startsWith("120 ")))
                .hasSize(5)
                .allMatch(line -> line.endsWith("FAILS"));
        assertThat(terminal.lines().filter(line -> line.startsWith("10 ")))
                .hasSize(5)
                .allMatch(line -> line.contains("█"));
    }

    @Test
    void thePageOpensWithThePictureAndWhereFailuresBeginAndFoldsNothingAway() throws IOException {
        String page = report("pair --cable 10m:200m:10m --p-fast 0.1:0.9:0.2");
        assertThat(opening(page))
                .contains("pair: failures begin at cable 150 m; none was seen at cable 140 m or less", "95% interval");
        Cli replay = Cli.run(find("<pre>treeid (.*?)</pre>", opening(page)));
        assertThat(replay.exit()).isEqualTo(1);
        assertThat(replay.out()).containsAnyOf("Stuck handshake", "Two roots");
        assertThat(page)
                .doesNotContain("<details")
                .containsSubsequence("trials failed, at", "<figure", "failures begin", "<h2>Verdict");
        assertThat(page).contains("<p class=\"warning\">pair, cable 200 m: ");
    }

    @Test
    void failuresMayBeginAtTheShortEndOfAnAxis() throws IOException {
        assertThat(opening(report("pair --cable 60m --fast 200ns,250ns,800ns,850ns --p-fast 0.5")))
                .contains("failures begin at fast 244 ns; none was seen at fast 793 ns or more");
    }

    @Test
    void eachEditionHasItsOnsetAndItsSafeLength() throws IOException {
        assertThat(opening(report("pair --edition 1394a,1995 --cable 4.5m,60m,100m --p-fast 0.5")))
                .contains(
                        "pair, edition 1995: failures begin at cable 60 m", "No trial failed in (pair, edition 1394a)");
        assertThat(warnings.lines())
                .hasSize(3)
                .anyMatch(line -> line.matches(".*edition 1394a: .*safe bound of 72.5 m.*"))
                .anyMatch(line -> line.matches(".*edition 1995: .*safe bound of 16.\\d m.*"));
    }

    @Test
    @Tag("slow")
    void aSmallShareIsNotZero() throws IOException {
        String page = report("pair --cable 145m --p-fast 0.9 --trials 2e4");
        assertThat(page).containsPattern("data-label=\"failed\">0.035%").doesNotContainPattern("\\b0\\.0%");
        assertThat(terminal).doesNotContainPattern("\\b0\\.0%");
    }

    @Test
    void withoutFailuresThePageGivesTheBound() throws IOException {
        assertThat(opening(report("pair --p-fast 0.4,0.5"))).contains("No trial failed.", "below 0.0092");
    }

    @Test
    void aLeastSaysWhatItPassedOver() throws IOException {
        assertThat(report("pair --cable 145m --p-fast 0.1,0.2,0.4,0.8 --trials 1000"))
                .contains("Trials failed at p_fast 0.2 and p_fast 0.4, which therefore cannot win");
    }

    @Tag("slow")
    @Test
    void failuresThatOnlyTheSearchMetAreTold() throws IOException {
        assertThat(opening(report("pair --cable 145m --p-fast 0.5 --trials 10 --optimize")))
                .contains("no trial in the table failed, but some in the search did", "--cable 145m")
                .doesNotContain("No trial failed");
        assertThat(terminal).contains("some in the search did");
    }

    @Test
    @Tag("slow")
    void theGainNamesItsIntervalAndWhatItIsAgainst() {
        assertThat(Cli.run("sweep random:12@2 --ideal --p-fast 0.5 --trials 1e3 --optimize --seed 1")
                        .out())
                .containsPattern("time is 2103 ns \\(95% interval \\d+ to \\d+\\)")
                .containsPattern("a fair coin, with 216\\d ns \\(95% interval \\d+ to \\d+\\) in 4,000 trials")
                .containsPattern("2.7% \\(95% interval \\S+% to \\S+%\\)");
    }

    @Test
    void aGainWithinTheNoiseIsNotClaimed() {
        assertThat(Cli.run("sweep pair --ideal --p-fast 0.5 --optimize --trials 1000 --seed 8 --json")
                        .json()
                        .at("/optima/0/verdict")
                        .asText())
                .startsWith(
                        "These trials cannot tell p_fast 0.58 (95% interval 0.56 to 0.6) from a fair coin, so none is best.")
                .contains("3140 ns", "gains 1.0% (95% interval -");
    }

    @Test
    void noLateTrialGivesABound() throws IOException {
        assertThat(report("chain:3 --p-fast 0.5 --deadline 20us --trials 2000"))
                .contains("is below 0.0018", "the tail was only counted");
        assertThat(terminal).contains("<0.0018", "the tail was only counted");
        assertThat(report("pair --p-fast 0.5 --deadline 20us --trials 2000") + terminal)
                .doesNotContain("only counted");
        assertThat(report("pair --backoff 814ns/1221ns/1628ns --deadline 20us")).contains("only counted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--backoff 814ns/1628ns", "--set n0.p_fast=0.3 --set n1.backoff=814ns/1628ns"})
    void aCoinThatNoNodeUsesHasNoOptimum(String options) {
        assertThat(Cli.run("sweep pair --optimize --p-fast 0.5 --trials 10 --seed 1 " + options)
                        .out())
                .contains("No node uses p_fast");
    }

    @Test
    void theVerdictClaimsNoMoreThanTheTrialsShow() throws IOException {
        assertThat(report("chain:3 --p-fast 0.5,0.99"))
                .containsPattern("best p_fast is 0.99.*Against a fair coin.*gains \\S+% \\(95% interval ");
        assertThat(report("chain:3 --p-fast 0.5,0.51")).contains("none is best");
        assertThat(report("pair --p-fast 0.3,0.6"))
                .contains("Of the 2 points that are compared")
                .doesNotContain("Against a fair coin");
        assertThat(report("pair --p-fast 0.3,0.5 --force-root n0")).contains("No coin was thrown");
        assertThat(report("pair --p-fast 0.3,0.5 --trials 1")).contains("one trial, so no interval");
        assertThat(report("pair --backoff standard,814ns/1221ns/1628ns"))
                .contains("the best backoff is 814ns/1221ns/1628ns", "Against the standard rule");
        assertThat(report("chain:3 --p-fast 0.3,0.5 --deadline 10us"))
                .contains("each has only an upper bound", "is below 0.0092 (95% bound)");
        assertThat(report("ring:3 --p-fast 0.5"))
                .contains("400 of 400 trials failed", "400 with a loop", "failed: loops");
    }

    @Test
    void theReportStandsAloneAndNamesStayText() throws IOException {
        assertThat(report("\"</script>\"--\"<b>{{seed}}$1\" --p-fast 0.5 --title <i>{{seed}}")
                        .replace("http://www.w3.org/2000/svg", ""))
                .contains(
                        "<td>&lt;/script&gt;</td>",
                        "<td>&lt;b&gt;{{seed}}$1</td>",
                        "<h1>&lt;i&gt;{{seed}}</h1>",
                        "--seed 1",
                        "<svg")
                .doesNotContain("</script>", "<b>", "<i>", "http:", "https:");
    }

    @Test
    void aPlotHasItsTitleAndStillSaysWhatItShows() {
        Path plot = folder.resolve("plot.svg");
        Cli.run("sweep pair --trials 10 --measure p99 --title Ours --plot", plot);
        assertThat(plot).content().contains("Ours", "99th percentile");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --measure late                                      | late needs --deadline
            --measure best-p                                    | best-p needs --optimize
            --measure best-p --optimize --backoff 814ns/1628ns  | there is no best-p
            chain:3 --measure root:n2                           | pair:
            --measure root                                      | root:NODE
            --measure maen                                      | did you mean mean?
            --title=                                            | a title has 1 to 200
            """)
    void aBadMeasureIsRefusedBeforeTheWork(String options, String message) {
        Cli.run("sweep pair " + options + " --trials 1e11 --plot", folder.resolve("a.svg"))
                .isRefused(message);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--measure", "--title"})
    void aPicturesOptionNeedsAPicture(String option) {
        Cli.run("sweep pair --trials 1e11 " + option + " mean").isRefused(option + " needs --plot or --report");
    }
}
