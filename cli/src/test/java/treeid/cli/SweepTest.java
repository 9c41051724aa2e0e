package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    @TempDir
    Path folder;

    @Test
    void sameBytesOnAnyNumberOfThreads() throws IOException {
        Set<String> outputs = new HashSet<>();
        for (int threads : List.of(1, 2, 7)) {
            Path csv = folder.resolve(threads + ".csv");
            Cli sweep = Cli.run(
                    "sweep pair random:30 --p-fast 0.3,0.6 --trials 10500 --seed 9 --json --threads " + threads
                            + " --out",
                    csv);
            assertThat(sweep.json().get("points")).hasSize(4);
            outputs.add(sweep.out() + Files.readString(csv));
        }
        assertThat(outputs).hasSize(1);
    }

    @Test
    void rangeHasExactDecimalsAndBothEnds() {
        assertThat(Cli.run("sweep pair --p-fast 0.1:0.3:0.05,0.9 --trials 1 --json")
                        .json()
                        .findValuesAsText("p_fast"))
                .containsExactly("0.1", "0.15", "0.2", "0.25", "0.3", "0.9");
        assertThat(Cli.run("sweep pair --trials 1 --json").json().get("points")).hasSize(19);
    }

    @Test
    void undefinedValuesAreEmptyCells() {
        Cli sweep = Cli.run("sweep ring:3 --ideal --p-fast 0.5 --trials 5 --seed 2 --out -");
        assertThat(sweep.exit()).isZero();
        assertThat(sweep.out()).isEqualTo("""
                bus,seed,edition,cable_m,fast_ns,slow_ns,p_fast,trials,elected,loops,failed,contended,mean_election_ns,\
                ci95_election_ns,mean_contention_ns,ci95_contention_ns,mean_rounds,p50_ns,p99_ns,max_ns,first_failed_trial,two_roots,stuck,unsettled,max_hops,nodes,clocks,waits,sync_ticks,backoff,cable_applies,longest_cable_m,run,start,config_timeout_ns,force_root_timeout_ns,time_limit_ns,force_root,initiator,cable_min_m,fast_min_ns,fast_max_ns,slow_min_ns,slow_max_ns,false_alarms
                ring:3,2,1394a,4.5,813.80208,1627.60416,0.5,5,0,5,0,0,,,,,,,,,0,0,0,0,,3,free,nominal,2,standard,true,4.5,treeid run ring:3 --ideal,together,166666.665984,83333.332992,10000000,,,4.5,813.80208,813.80208,1627.60416,1627.60416,0
                """);
    }

    @Test
    void runReplaysAnyTrial() {
        List<String> rows = Cli.run("sweep random:9 --p-fast 0.3 --waits spread --trials 2500 --seed 8 --trials-out -")
                .out()
                .lines()
                .toList();
        assertThat(rows).hasSize(2501);
        for (int trial : List.of(0, 17, 2499)) {
            JsonNode run = Cli.run("run random:9 --p-fast 0.3 --waits spread --seed 8 --json --trial " + trial)
                    .json();
            assertThat(rows.get(trial + 1))
                    .contains(
                            "," + trial + ",elected," + run.get("root").asText() + "," + run.get("election_ns") + ",");
        }
    }

    @Test
    void namesTheFirstFailureWithACommandThatShowsIt() {
        Cli sweep = Cli.run(
                "sweep pair --p-fast 0.4 --cable 80m --initiator n0 --fast 773ns --waits spread --trials 50 --seed 3");
        String command = sweep.out()
                .lines()
                .reduce((first, second) -> second)
                .orElseThrow()
                .strip();
        assertThat(command)
                .startsWith(
                        "treeid run pair --p-fast 0.4 --cable 80m --fast 773.111976ns --initiator n0 --seed 3 --trial ");
        assertThat(Cli.run(command.substring("treeid ".length())).out()).contains("Stuck handshake");
        assertThat(sweep.err()).contains("pair: cable n0:0 -- n1:0 (80 m) is beyond the safe bound");
    }

    @Test
    void nameIsNeverAFormula() {
        Cli sweep = Cli.on(
                "",
                "graph { \"=1+1,x\" [force_root=true]; \"=1+1,x\" -- b }",
                "sweep - --p-fast 0.5 --trials 1 --trials-out -");
        assertThat(sweep.out()).contains(",elected,\"'=1+1,x\",");
    }
}
