package treeid.tree;

import java.util.Locale;
import treeid.tree.diagnosis.ElectionFigures;

/** What became of a bus. */
public enum Outcome {
    /** One root, and every other node acknowledged by its parent. */
    ELECTED,
    /** Nodes timed out in T0, and the cables do form a loop. */
    LOOP,
    /** Anything else: several roots, a stuck handshake, or no end by the time limit. */
    FAILED;

    public static Outcome of(ElectionFigures figures) {
        return figures.elected() ? ELECTED : figures.loop() ? LOOP : FAILED;
    }

    /** The word that users read. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
