package treeid.diagnostics.log;

import java.util.HexFormat;
import java.util.List;
import treeid.tree.selfid.SelfId;

/** Questions about quadlets that may not be self-IDs at all. */
final class Quadlets {
    private Quadlets() {}

    static boolean opensNode(int quadlet) {
        return SelfId.isSelfId(quadlet) && SelfId.packetNumberOf(quadlet) == 0;
    }

    static boolean opensSet(int quadlet) {
        return opensNode(quadlet) && SelfId.phyIdOf(quadlet) == 0;
    }

    static List<Integer> swapped(List<Integer> quadlets) {
        return quadlets.stream().map(Integer::reverseBytes).toList();
    }

    /** One quadlet can be a self-ID in both byte orders, so the order in which phy IDs count up better wins. */
    static boolean lookSwapped(List<Integer> quadlets) {
        return inSequence(swapped(quadlets)) > inSequence(quadlets);
    }

    private static int inSequence(List<Integer> quadlets) {
        int count = 0;
        int last = -1;
        for (int quadlet : quadlets) {
            if (!opensNode(quadlet)) continue;
            int id = SelfId.phyIdOf(quadlet);
            count += id == last + 1 ? 2 : id == 0 ? 1 : 0;
            last = id;
        }
        return count;
    }

    static String hex(int quadlet) {
        return HexFormat.of().toHexDigits(quadlet);
    }

    static List<String> hex(List<Integer> quadlets) {
        return quadlets.stream().map(Quadlets::hex).toList();
    }
}
