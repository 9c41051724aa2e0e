package treeid.lab.search;

import treeid.lab.Verification.Limit;

/** A model cannot go on. */
public final class LimitMet extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Limit limit;

    public LimitMet(Limit limit) {
        this.limit = limit;
    }
}
