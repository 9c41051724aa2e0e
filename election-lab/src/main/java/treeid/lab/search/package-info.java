/** Random draws, and the bounded search of all schedules and draws. */
@NullMarked
package treeid.lab.search;

import org.jspecify.annotations.NullMarked;
