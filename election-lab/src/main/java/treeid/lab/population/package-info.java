/** Algorithms that pass no messages and never end, but stabilise from any state. One definition is both simulated and checked. */
@NullMarked
package treeid.lab.population;

import org.jspecify.annotations.NullMarked;
