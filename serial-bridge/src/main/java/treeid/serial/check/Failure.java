package treeid.serial.check;

import treeid.serial.monitor.Violation;

/**
 * How a rule was broken.
 *
 * @param repeats whether the episode broke the rule again when it was replayed
 */
record Failure(Violation violation, Episode episode, boolean repeats) {}
