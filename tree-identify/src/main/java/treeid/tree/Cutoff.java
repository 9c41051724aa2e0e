package treeid.tree;

import treeid.phy.Time;

/** What ends a run that is still busy. */
enum Cutoff {
    TIME_LIMIT("at the time limit of ", "Raise the time limit."),
    UNTIL("when the run was stopped at ", "--until cut it short; give a later time, or leave it out."),
    NEXT_EVENT(
            "when the next event came, at ", "The next event ended the generation; put it later to see the election.");

    private final String when;
    private final String advice;

    Cutoff(String when, String advice) {
        this.when = when;
        this.advice = advice;
    }

    String when(Time moment) {
        return when + moment;
    }

    String advice() {
        return advice;
    }
}
