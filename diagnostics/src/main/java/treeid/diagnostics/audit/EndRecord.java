package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import treeid.phy.Edition;

/** One end's findings under each edition that it may have. Unless told, its edition is the one that fits more waits. */
record EndRecord(End end, List<Findings> candidates) {
    /** A lead that settles the edition, and halves the work. */
    private static final int DECISIVE_WAITS = 32;

    EndRecord(End end, AuditSettings settings) {
        this(end, new ArrayList<>());
        Edition given = settings.editions().get(end);
        for (Edition edition : Edition.values()) {
            if (given == null || edition == given) candidates.add(new Findings(edition, given != null));
        }
    }

    void dropUnlikely() {
        long most = best().fittingWaits();
        candidates.removeIf(findings -> findings.fittingWaits() + DECISIVE_WAITS <= most);
    }

    /** 1394a in a tie. */
    Findings best() {
        return Collections.max(candidates, Comparator.comparingLong(Findings::fittingWaits));
    }
}
