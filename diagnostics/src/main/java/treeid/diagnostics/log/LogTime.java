package treeid.diagnostics.log;

/**
 * When a line was logged. Seconds compare only within one boot, and are NaN for a line without a time.
 *
 * @param summed whether the log gives only the steps between its lines, so that lines left out make it too short
 */
record LogTime(long boot, double seconds, boolean summed) {}
