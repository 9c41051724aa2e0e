/** Named networks, users' algorithms, trials and saved traces. */
@NullMarked
package treeid.lab.experiment;

import org.jspecify.annotations.NullMarked;
