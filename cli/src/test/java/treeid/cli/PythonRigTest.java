package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example is written from the manual alone, so it tests the manual too. */
@Tag("interop")
class PythonRigTest {
    private static final String PORT = "exec:python3 ../examples/rig.py";

    @ParameterizedTest
    @ValueSource(strings = {"1394a", "1995"})
    void passesEveryCheck(String edition) {
        Cli check = Cli.run("rig check --json --seed 1 --edition " + edition, PORT);
        assertThat(check.exit()).as("%s", check).isZero();
        assertThat(check.json().get("checks").findValuesAsText("status")).containsOnly("passed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pair --p-fast 0.9 --seed 1",
                "pair --edition 1995 --seed 2",
                "pair --cable 200m --waits nominal --time-limit 1ms --seed 1",
                "chain:3 --initiator n2 --waits spread --seed 3",
                "chain:4 --force-root n1 --seed 4",
                "a--n1:1;n1:3--b --seed 5",
                "ring:3 --seed 6"
            })
    void givesTheEmulatorsTrace(String run) {
        Cli alone = Cli.run("run --trace --no-self-id " + run);
        assertThat(alone.out()).contains("enters tree-ID start");
        Cli rigged = Cli.run("run --trace --no-self-id " + run, "--rig", "n1=" + PORT);
        assertThat(rigged.out()).as(rigged.err()).isEqualTo(alone.out());
        assertThat(rigged.exit()).isEqualTo(alone.exit());
    }

    @Test
    void checkThatJudgedNothingIsNoPass() {
        assertThat(Cli.run("rig check --pins-only --only reported-state", PORT).exit())
                .isEqualTo(4);
        assertThat(Cli.run("rig check --replay", "power-up ports=0-1 initiator; await T3", PORT)
                        .exit())
                .isEqualTo(4);
    }
}
