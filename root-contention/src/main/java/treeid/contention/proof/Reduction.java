package treeid.contention.proof;

/** A way to explore fewer states. Each leaves every verdict and figure as it is, and is dropped where it would not. */
enum Reduction {
    /** With any start, begin when the first reset ends, and let the others end at any time that some start explains. */
    RESET_ENDS,

    /** A change that would have no effect yet reaches its node no sooner than it has one, or must. */
    LATE_DELIVERY,

    /** A node in S0 that ignores all notifies is not sent them. */
    FINISHED_NODES,

    /** Equal leaves of one node are interchangeable. */
    EQUAL_LEAVES,

    /** Long timers outside R0 and T3 stand still, if no run lasts until one of them would change a drive. */
    LONG_TIMERS,

    /** So does MAX_ARB_STATE_TIME, if no run lasts that long before the first coin. */
    STATE_TIMEOUTS,

    /** The figures are solved from the first coin on, with only the shortest and longest way to each state there. */
    WAY_TO_FIRST_COIN;

    /** Ends an exploration that has shown one of its reductions not to apply. */
    static final class DoesNotApply extends RuntimeException {
        final Reduction reduction;

        DoesNotApply(Reduction reduction) {
            super(reduction.name(), null, false, false);
            this.reduction = reduction;
        }
    }
}
