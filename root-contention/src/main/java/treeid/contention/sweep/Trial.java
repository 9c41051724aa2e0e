package treeid.contention.sweep;

import treeid.tree.diagnosis.ElectionFigures;

/**
 * One trial of a sweep, as {@code treeid run} reports it. With plug events or software, the figures are the last generation's.
 *
 * @param settled whether it ended with a root, and with no manager that had yet to reset the bus
 */
public record Trial(long number, ElectionFigures figures, boolean settled) {}
