package treeid.tree.diagnosis;

import treeid.phy.Time;
import treeid.support.SettingNames;

/** What ends a run that is still busy. */
public enum Cutoff {
    TIME_LIMIT,
    UNTIL,
    NEXT_EVENT;

    String when(Time moment) {
        return switch (this) {
            case TIME_LIMIT -> "at the time limit of " + moment;
            case UNTIL -> "when the run was stopped at " + moment;
            case NEXT_EVENT -> "when the next event came, at " + moment;
        };
    }

    String advice() {
        return switch (this) {
            case TIME_LIMIT -> "Raise the time limit.";
            case UNTIL -> SettingNames.shown("until") + " cut it short; give a later time, or leave it out.";
            case NEXT_EVENT -> "The next event ended the generation; put it later to see the election.";
        };
    }
}
