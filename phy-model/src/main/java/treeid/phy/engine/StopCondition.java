package treeid.phy.engine;

import treeid.phy.Time;

/** When a run ends: after every edge up to a moment, counted from power-up, or sooner if so asked. */
public record StopCondition(Time limit, boolean atGoal, boolean atRest) {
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
