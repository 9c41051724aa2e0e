package treeid.diagnostics.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The formats that list whole sets, and what is told of one set against the next. */
class SetFormatsTest {
    private static final String PAIR = "807f0882 817f8cd0";
    private static final String RECEIVED = "self_id_complete: card_index=0 is_error=false generation_at_bus_reset=GEN"
            + " generation_at_completion=GEN timestamp=0x1234 packet_data={0x807f0882,0x7f80f77d,0x817f8cd0,0x7e80732f}\n";
    private static final String HANDLED = "bus_reset_handle: card_index=0 generation=GEN node_id=0xffc1"
            + " bm_abdicate=false self_ids={0x807f0882,0x817f8cd0}\n";
    private static final String BY_NODE = """
            self_id_sequence: card_index=0 generation=GEN phy_id=0x00 self_id_sequence={0x807f0882}
            self_id_sequence: card_index=0 generation=GEN phy_id=0x01 self_id_sequence={0x817f8cd0}
            """;

    @Test
    void resetCountsOnceWhicheverEventsTraceIt() {
        for (String events : List.of(RECEIVED, HANDLED, RECEIVED + HANDLED, RECEIVED + HANDLED + BY_NODE))
            assertThat(ReadLog.of(events.replace("GEN", "4") + events.replace("GEN", "5"))
                            .sets())
                    .containsExactly(PAIR, PAIR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            is_error=false          | is_error=true                  | broken-self-ids
            0x7e80732f              | 0x0                            | broken-self-ids
            ,0x817f8cd0,0x7e80732f} | }                              | broken-self-ids
            completion=4            | completion=5                   | unclear
            """)
    void damagedBufferIsNotHealthy(String good, String bad, String kind) {
        assertThat(ReadLog.of(RECEIVED.replace("GEN", "4").replace(good, bad)).kind())
                .isEqualTo(kind);
    }

    @Test
    void asfireWireListMayHoldAHeaderAndInverses() {
        String rows =
                "  [00]: 0x00041234\n  [01]: 0x807F0882\n  [02]: 0x7F80F77D\n  [03]: 0x817F8CD0\n  [04]: 0x7E80732F\n";
        assertThat(ReadLog.of("Raw Self-ID Quadlets (5):\n" + rows).sets()).containsExactly(PAIR);
        assertThat(ReadLog.of(rows).log().recognised()).isFalse();
    }

    private static String window(int id, String speed, String port, String began) {
        return String.join(
                "\n",
                "SelfID Info",
                "Physical ID: " + id,
                "Link active: Yes",
                "Gap Count: 63",
                "PHY Speed: " + speed,
                "IRM Capable: Yes",
                "Power Class: None",
                "Port 0: Connected to " + port + " node",
                "Init. reset: " + began,
                "");
    }

    @Test
    void gscanbusWindowsComeInAnyOrderButMustAllBeThere() {
        String leaf = window(0, "S100", "parent", "Yes");
        String root = window(1, "S400", "child", "No");
        assertThat(ReadLog.of(root + leaf).sets()).containsExactly("807f0882 817f88c0");
        assertThat(ReadLog.of(leaf).kind()).isEqualTo("unclear");
        assertThat(ReadLog.of("physical id: 0\nbus info: pci@0000:04:00.0\n")
                        .log()
                        .recognised())
                .isFalse();
    }

    @Test
    void replayCountsOnlyIfItIsNews() {
        String replay = "Replay of most recent self IDs:\nSelf-ID 807f0882\nSelf-ID 817f8cd0\n";
        assertThat(ReadLog.of(replay + replay).sets()).containsExactly(PAIR);
        assertThat(ReadLog.of("Self-ID 807f8c52\n" + replay).sets()).containsExactly("807f8c52", PAIR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            807f0882 817f8cd0 807f0880 817f8cd2 | ''
            807f0882 817f8cd0 807f8c52          | the former phy 0 (S100) left port 0 of phy 0
            807f0882 817f8cd0 803f0882 817f8cd0 | the link of phy 0 went off
            807f0882 817f8cd0 80450882 817f8cd0 | the gap count of phy 0 went from 63 to 5
            807f0882 817f8cd0 807f8c90 817f08c2 | the same bus under another root: the root moved to the former phy 0, and the old root is now phy 0
            807f8494 817f8474 807f8464 817f84d4 | the same bus under another root: the root moved to the former phy 0, and the old root is now phy 0
            807f0882 817f8cd0 807f8882 817f8cd0 | the former phy 0 (S100) left port 0 of phy 1; phy 0 (S400) came, on port 0 of phy 1
            """)
    void changeIsTold(String quadlets, String changes) {
        assertThat(String.join("; ", ReadLog.of(quadlets).resets().get(1).changes()))
                .isEqualTo(changes);
    }

    @ParameterizedTest
    @CsvSource({"807fc494 813fc4e4 827fccd6, 63", "807fc494 813f84e4 827fccd6, 7"})
    void betaRepeaterKeepsTheLargestGapCount(String quadlets, int best) {
        assertThat(ReadLog.of(quadlets).resets().get(0).tree().orElseThrow().bestGapCount())
                .isEqualTo(best);
    }
}
