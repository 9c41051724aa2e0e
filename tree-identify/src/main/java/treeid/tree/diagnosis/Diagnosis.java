package treeid.tree.diagnosis;

import java.util.List;

/**
 * Why a bus elected no root, in words, and what to do about it.
 *
 * @param cause one sentence, without a capital or a full stop
 * @param details further facts, a line each
 */
public record Diagnosis(String cause, List<String> details, String advice) {}
