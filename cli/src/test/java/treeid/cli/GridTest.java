package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
    @Test
    void everyCombinationHasItsRow() {
        JsonNode json = Cli.run(
                        "sweep pair --ideal --edition 1394a,1995 --cable 1m:200cm:0.5m --slow 2us,2001ns,3us --p-fast 0.4,0.5 --trials 1 --json")
                .json();
        assertThat(json.get("points")).hasSize(2 * 3 * 2 * 2);
        assertThat(json.findValuesAsText("cable_m")).containsOnly("1", "1.5", "2");
        assertThat(json.findValuesAsText("fast_ns")).containsOnly("813.80208", "244.140624");
    }

    @Test
    void tableShowsOnlyTheColumnsThatVary() {
        assertThat(Cli.run("sweep pair --edition 1394a,1995 --cable 1m,2m --p-fast 0.5 --trials 9")
                        .out())
                .contains("\nedition  cable (m)  p_fast ");
    }

    @Test
    void warningAlongARangeIsGivenOnce() {
        assertThat(Cli.run("sweep pair --cable 60m:90m:5m --p-fast 0.5 --trials 1")
                        .err())
                .hasLineCount(2)
                .contains("(70 m) is beyond the safe bound");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --cable 1m:1000m:1cm --p-fast 0:1:0.01 | 10,090,001 points
            --cable 1:5:1m                         | has no unit
            --cable 4,5m                           | has no unit
            --fast 0ns:100ns:50ns                  | a timer cannot count
            --precision 0.1                        | as in 0.1%
            --precision 0%                         | above 0%
            --optima-out x.csv                     | needs --optimize
            """)
    void badGridIsRefused(String options, String message) {
        Cli.run("sweep pair " + options).isRefused(message);
    }

    @Test
    @Tag("slow")
    void precisionGivesEachPointTheTrialsThatItNeeds() {
        String command = "sweep pair --p-fast 0.2,0.55 --precision 0.5% --deadline 5us --seed 1 --json --threads ";
        Cli sweep = Cli.run(command + 1);
        for (JsonNode point : sweep.json().get("points")) {
            assertThat(point.get("ci95_election_ns").asDouble())
                    .isLessThanOrEqualTo(0.005 * point.get("mean_election_ns").asDouble());
            double half = (point.get("p_late_high").asDouble()
                            - point.get("p_late_low").asDouble())
                    / 2;
            assertThat(half / point.get("p_late").asDouble()).isBetween(0.0048, 0.005);
        }
        assertThat(Cli.run(command + 7)).isEqualTo(sweep);
    }

    @Test
    void precisionOutOfReachGetsAWarning() {
        assertThat(Cli.run("sweep pair ring:3 --p-fast 0.5 --precision 0.01% --trials 2e4")
                        .err())
                .contains("2 points fell short");
    }

    @Test
    void optimaComeWithAVerdict() {
        Cli sweep = Cli.run(
                "sweep chain:3 ../examples/forced-root.dot --ideal --optimize --p-fast 0.5 --trials 5000 --seed 1 --json");
        assertThat(sweep.json().at("/optima/0/verdict").asText()).startsWith("The best p_fast is 0.99, at the edge");
        assertThat(sweep.json().at("/optima/0/at_edge").asBoolean()).isTrue();
        assertThat(sweep.json().at("/optima/1/verdict").asText()).startsWith("No coin was thrown");
    }
}
