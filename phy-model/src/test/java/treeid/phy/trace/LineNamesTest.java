package treeid.phy.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Tx;
import treeid.phy.engine.Engine;

class LineNamesTest {
    @ParameterizedTest
    @CsvSource({
        "IDLE, IDLE, IDLE",
        "IDLE, PARENT_NOTIFY, RX_PARENT_NOTIFY",
        "PARENT_NOTIFY, IDLE, OWN_PARENT_NOTIFY",
        "PARENT_NOTIFY, PARENT_NOTIFY, RX_ROOT_CONTENTION",
        "PARENT_NOTIFY, CHILD_NOTIFY, RX_PARENT_HANDSHAKE",
        "CHILD_NOTIFY, PARENT_NOTIFY, NOTIFY_OVERLAP",
        "CHILD_NOTIFY, IDLE, RX_CHILD_HANDSHAKE",
        "IDLE, CHILD_NOTIFY, PEER_CHILD_NOTIFY",
        "IDLE, GRANT, RX_SELF_ID_GRANT",
        "IDLE, DATA_PREFIX, RX_DATA_PREFIX",
        "CHILD_NOTIFY, CHILD_NOTIFY, BUS_RESET"
    })
    void namesWhatASharedCodeMeansHere(Tx own, Tx peer, String name) {
        Engine engine = ScriptedPhy.pair(List.of(own), List.of(peer));
        List<String> names = new ArrayList<>();
        engine.listen((before, after) -> {
            if (after.node() == 0) names.add(LineNames.sensed(after, 0));
        });
        engine.powerUp(0, 0);
        engine.run();
        assertThat(names).endsWith(name);
    }
}
