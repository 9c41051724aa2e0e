package treeid.diagnostics.log;

import java.util.OptionalDouble;

/** Where in a log something stands. The controller's name is empty if the log gives none. */
public record Origin(String controller, long line, OptionalDouble seconds) {}
