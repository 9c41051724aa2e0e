package treeid.lab.search;

import treeid.lab.Verification.Limit;

/** A model cannot go on. */
public final class LimitMet extends RuntimeException {
    final Limit limit;

    public LimitMet(Limit limit) {
        this.limit = limit;
    }
}
