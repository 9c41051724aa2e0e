package treeid.phy.engine;

import treeid.phy.Time;

/** When a run ends: at a time limit, or sooner if so asked. Immutable. */
public final class StopCondition {
    final Time limit;
    final boolean atGoal;
    final boolean atRest;

    private StopCondition(Time limit, boolean atGoal, boolean atRest) {
        this.limit = limit;
        this.atGoal = atGoal;
        this.atRest = atRest;
    }

    /** After every edge up to a moment, counted from power-up. */
    public static StopCondition at(Time limit) {
        return new StopCondition(limit, false, false);
    }

    /** Or as soon as {@link Stop#GOAL} holds. */
    public StopCondition orGoal() {
        return new StopCondition(limit, true, atRest);
    }

    /** Or as soon as {@link Stop#REST} holds. */
    public StopCondition orRest() {
        return new StopCondition(limit, atGoal, true);
    }
}
