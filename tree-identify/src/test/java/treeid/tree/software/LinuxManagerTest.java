package treeid.tree.software;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import treeid.phy.bus.Manager;
import treeid.tree.selfid.SelfId;

class LinuxManagerTest {
    /** The host is root, with gap count 63 and one child on the port given. */
    private static List<SelfId> pair(int rootQuadlet) {
        return SelfId.decodeAll(List.of(0x807f8c80, rootQuadlet));
    }

    @Test
    void triesAnewWhenANodeMovesThoughTheirNumberStays() {
        LinuxManager manager = new LinuxManager(Manager.Repair.LONG);
        int generation = 0;
        for (int retry = 0; retry < LinuxManager.MOST_RETRIES; retry++)
            manager.decide(pair(0x817f8cd4), 1, ++generation, () -> true);
        assertThat(manager.decide(pair(0x817f8cd4), 1, ++generation, () -> true).step())
                .isEqualTo(LinuxManager.Step.GIVE_UP);
        assertThat(manager.decide(pair(0x817f8c74), 1, ++generation, () -> true).step())
                .isEqualTo(LinuxManager.Step.SHORT_RESET);
    }
}
