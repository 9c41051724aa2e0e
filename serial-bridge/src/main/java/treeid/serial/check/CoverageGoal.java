package treeid.serial.check;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import treeid.serial.monitor.Rule;
import treeid.serial.monitor.Transition;

/**
 * One case that a rule is tried in.
 *
 * @param name the case in words; the goals of several ports share it
 * @param port the port that it is about, if any
 * @param script writes an episode that aims at it
 * @param shownBy if present, the goal is met by such a transition in any episode, and by nothing else. Otherwise it is
 *     met when its own episode runs to the end.
 */
record CoverageGoal(
        Rule rule, String name, OptionalInt port, Consumer<Script> script, Optional<Predicate<Transition>> shownBy) {}
