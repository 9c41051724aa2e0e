package treeid.contention.analysis;

import treeid.phy.Time;

/** One line of a failing run, timed from the start of contention. */
public record StoryLine(Time time, String text) {}
