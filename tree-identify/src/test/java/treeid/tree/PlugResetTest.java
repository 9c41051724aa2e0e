package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.phy.PhyState;
import treeid.phy.Time;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.dot.DotReader;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;

/** The reset that each change of cables causes, by who is at its ends. */
class PlugResetTest {
    private static Generation after(String statements, long seed, BusListener listener) {
        Bus bus = Bus.of(DotReader.inline(statements, warning -> {}), BusSettings.defaults());
        List<Generation> generations =
                BringUp.of(bus).seed(seed).listen(listener).run().generations();
        assertThat(generations).hasSize(2);
        return generations.get(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        a lone node joins a bus       | a--b--c; c--d [plug_at=1ms]                        | SHORT
        the same, named the other way | a--b--c; d--c [plug_at=1ms]                        | SHORT
        two lone nodes                | a--b [plug_at=1ms]                                 | LONG
        two buses                     | a--b; c--d; b--c [plug_at=1ms]                     | DOUBLED
        a 1995 node joins             | d [edition=1995]; a--b--c; c--d [plug_at=1ms]      | LONG
        a node joins at a 1995 node   | c [edition=1995]; a--b--c; c--d [plug_at=1ms]      | LONG
        a 1995 node further away      | a [edition=1995]; a--b--c; c--d [plug_at=1ms]      | DOUBLED
        during tree identify          | a [force_root=true]; b [force_root=true]; a--b; b--c [plug_at=200us] | LONG
        """)
    void plug(String name, String statements, ResetKind kind) {
        for (long seed = 0; seed < 20; seed++) {
            Generation generation = after(statements, seed, (before, after) -> {});
            assertThat(generation.reset()).as("seed %d", seed).isEqualTo(kind);
            assertThat(generation.parts())
                    .singleElement()
                    .matches(part -> part.identities().isPresent());
        }
    }

    @Test
    void unplugIsShortWhereTheRootIsAndLongInTheOtherPart() {
        String cables = "a--b--c; c--d [unplug_at=1ms]; d--e; ";
        assertThat(after(cables + "b [force_root=true]", 1, (before, after) -> {})
                        .partResets())
                .containsExactly(ResetKind.SHORT, ResetKind.LONG);
        assertThat(after(cables + "e [force_root=true]", 1, (before, after) -> {})
                        .partResets())
                .containsExactly(ResetKind.LONG, ResetKind.SHORT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.00001ms", "1.0001ms", "1.0005ms", "1.002ms"})
    void cableThatGoesAgainAtOnceLeavesARootInEachPart(String moment) {
        for (String other : List.of("", "; c--d")) {
            Bus bus = Bus.of(
                    DotReader.inline("a--b; b--c [plug_at=1ms, unplug_at=" + moment + "]" + other, warning -> {}),
                    BusSettings.defaults());
            for (long seed = 0; seed < 20; seed++)
                assertThat(BringUp.of(bus).seed(seed).run().settled()).isTrue();
        }
    }

    @Test
    void newPortCarriesNothingBeforeTheResetForWhichTheBusArbitrates() {
        List<Snapshot> later = new ArrayList<>();
        after("a [force_root=true]; a--b--c; c--d [plug_at=1ms]", 1, (before, after) -> {
            if (after.time().compareTo(Time.parse("1ms")) > 0) later.add(after);
        });
        assertThat(later.stream()
                        .filter(edge -> edge.node() == 2)
                        .map(Snapshot::state)
                        .distinct())
                .containsSubsequence(PhyState.A1_REQUEST, PhyState.TX_TRANSMIT, PhyState.R0_RESET_START);
        assertThat(later.stream()
                        .filter(edge -> edge.node() == 3)
                        .map(edge -> edge.port(0).heard())
                        .filter(line -> line != Tx.IDLE))
                .first()
                .isEqualTo(Tx.BUS_RESET);
        assertThat(later.stream()
                        .filter(edge -> edge.state() == PhyState.T0_TREE_ID_START)
                        .findFirst()
                        .orElseThrow()
                        .time())
                .isLessThan(Time.parse("1005us"));
    }
}
