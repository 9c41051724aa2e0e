package treeid.tree.selfid;

import java.util.Optional;
import java.util.OptionalInt;

/** A PHY configuration packet. The node with the root's ID sets its root hold-off bit, and all others clear theirs. */
public record ConfigPacket(OptionalInt rootId, OptionalInt gapCount) {
    private static final int KIND_SHIFT = 30;
    private static final int ROOT_SHIFT = 24;
    private static final int GAP_SHIFT = 16;
    private static final int R = 1 << 23;
    private static final int T = 1 << 22;
    private static final int SIX_BITS = 0x3F;

    public static Optional<ConfigPacket> decode(int quadlet) {
        if (quadlet >>> KIND_SHIFT != 0 || (quadlet & (R | T)) == 0) return Optional.empty();
        return Optional.of(new ConfigPacket(
                (quadlet & R) == 0 ? OptionalInt.empty() : OptionalInt.of(quadlet >>> ROOT_SHIFT & SIX_BITS),
                (quadlet & T) == 0 ? OptionalInt.empty() : OptionalInt.of(quadlet >>> GAP_SHIFT & SIX_BITS)));
    }

    public int quadlet() {
        return (rootId.isPresent() ? R | rootId.getAsInt() << ROOT_SHIFT : 0)
                | (gapCount.isPresent() ? T | gapCount.getAsInt() << GAP_SHIFT : 0);
    }
}
