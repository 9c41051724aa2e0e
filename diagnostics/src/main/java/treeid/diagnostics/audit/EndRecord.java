package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Edition;

/** One end's findings under each edition that it may have. Unless told, its edition is the one that fits more waits. */
final class EndRecord {
    /** A lead that settles the edition, and halves the work. */
    private static final int DECISIVE_WAITS = 32;

    private final List<Findings> candidates = new ArrayList<>();
    private final boolean editionGiven;

    EndRecord(@Nullable Edition given) {
        editionGiven = given != null;
        for (Edition edition : Edition.values()) {
            if (given == null || edition == given) candidates.add(new Findings(edition));
        }
    }

    List<Findings> candidates() {
        return candidates;
    }

    void dropUnlikely() {
        long most = best().fittingWaits();
        candidates.removeIf(findings -> findings.fittingWaits() + DECISIVE_WAITS <= most);
    }

    /** 1394a in a tie. */
    Findings best() {
        return candidates.stream()
                .reduce((best, other) -> other.fittingWaits() > best.fittingWaits() ? other : best)
                .orElseThrow();
    }

    Measurement measurement() {
        return best().measurement(editionGiven);
    }
}
