/**
 * Judges the two ends of a cable by a recording of its pairs. Samples pass through {@code LevelDecoder},
 * {@code GlitchFilter} and {@code ResetFinder} to {@code CableJudge}. Not public API.
 */
@NullMarked
package treeid.serial.internal.audit;

import org.jspecify.annotations.NullMarked;
