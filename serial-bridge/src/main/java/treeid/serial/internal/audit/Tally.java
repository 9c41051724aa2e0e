package treeid.serial.internal.audit;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import treeid.phy.internal.Words;
import treeid.serial.check.CheckResult.Verdict;

/** The evidence on one rule. */
final class Tally {
    private long met;
    private long doubted;
    private @Nullable String firstFailure;

    void meet() {
        met++;
    }

    /** The rule was put to the test, and the sampling hides the outcome. */
    void doubt() {
        doubted++;
    }

    void fail(String detail) {
        if (firstFailure == null) firstFailure = detail;
    }

    boolean doubted() {
        return doubted > 0;
    }

    Verdict verdict() {
        if (firstFailure != null) return Verdict.FAILED;
        return met > 0 && doubted == 0 ? Verdict.PASSED : Verdict.SKIPPED;
    }

    /** Empty if the rule was never put to the test. */
    Optional<String> detail() {
        if (firstFailure != null) return Optional.of(firstFailure);
        if (doubted > 0)
            return Optional.of(
                    "the sampling is too coarse to judge " + doubted + " of " + Words.count(met + doubted, "case"));
        return met == 0 ? Optional.empty() : Optional.of(Words.count(met, "case"));
    }
}
