package treeid.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import treeid.phy.Coin;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.trace.VcdWriter;

class WaveformTest {
    /** Each text variable's values in turn, by node and name. */
    private static Map<String, List<String>> texts(String vcd) {
        Map<String, String> names = new HashMap<>();
        Map<String, List<String>> values = new HashMap<>();
        String node = "";
        for (String line : vcd.lines().toList()) {
            String[] words = line.split(" ", -1);
            if (line.matches("\\$scope module n\\d .*")) node = words[2];
            if (line.startsWith("$var string")) names.put(words[3], node + "." + words[4]);
            if (line.startsWith("s"))
                values.computeIfAbsent(names.get(words[1]), name -> new ArrayList<>())
                        .add(words[0].substring(1));
        }
        return values;
    }

    @Test
    void namesEachStageThroughSelfId() {
        Bus bus = Bus.of(Shapes.parse("pair", 0), BusSettings.ideal().with(Setting.CLOCKS, BusSettings.Clocks.LOCKED));

        StringBuilder vcd = new StringBuilder();
        BringUp.of(bus)
                .stageCoins("n0", List.of(Coin.FAST))
                .stageCoins("n1", List.of(Coin.SLOW))
                .listen(new VcdWriter(bus, vcd))
                .run();

        Map<String, List<String>> texts = texts(vcd.toString());
        assertThat(texts.get("n0.coin")).containsExactly("none", "fast");
        assertThat(texts.get("n1.phy_id")).containsExactly("none", "1");
        assertThat(texts.get("n1.role")).endsWith("UNDECIDED", "CHILD");
        assertThat(texts.get("n0.packet")).containsExactly("none", "807f8082", "none", "817f80c2", "none");
        assertThat(texts.get("n0.tx")).endsWith("TX_DATA_PREFIX", "TX_DATA_END", "TX_IDENT_DONE", "IDLE");
        assertThat(texts.get("n0.rx"))
                .containsSubsequence(
                        "OWN_DATA_PREFIX", "OWN_DATA_END", "OWN_IDENT_DONE", "RX_DATA_PREFIX", "RX_DATA_END", "IDLE");
        assertThat(texts.get("n1.rx"))
                .containsSubsequence("OWN_GRANT", "RX_DATA_PREFIX", "RX_DATA_END", "RX_IDENT_DONE");
    }
}
