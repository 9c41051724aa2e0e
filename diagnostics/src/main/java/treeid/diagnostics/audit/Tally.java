package treeid.diagnostics.audit;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.Words;

/** The evidence on one rule. */
final class Tally {
    private long met;
    private long doubted;
    private long excused;
    private @Nullable String firstFailure;

    void meet() {
        met++;
    }

    /** The rule was put to the test, and the sampling hides the outcome. */
    void doubt() {
        doubted++;
    }

    /** A wait was too long, and only a new root's time to answer makes it legal. */
    void excuse() {
        excused++;
    }

    void fail(String detail) {
        if (firstFailure == null) firstFailure = detail;
    }

    /** Whether there is evidence, and it leaves the rule open. */
    boolean undecided() {
        return doubted > 0 || (excused > 0 && met == 0);
    }

    Verdict verdict() {
        if (firstFailure != null) return Verdict.FAILED;
        return met > 0 && doubted == 0 ? Verdict.PASSED : Verdict.SKIPPED;
    }

    /** Empty if the rule was never put to the test. */
    Optional<String> detail() {
        if (firstFailure != null) return Optional.of(firstFailure);
        if (doubted > 0)
            return Optional.of("the samples or the edges are too coarse to judge " + doubted + " of "
                    + Words.count(met + doubted, "case"));
        if (undecided())
            return Optional.of(
                    "too long in " + Words.count(excused, "case") + ", unless the new root was only slow to answer");
        return met == 0 ? Optional.empty() : Optional.of(Words.count(met, "case"));
    }
}
