/** What the cli and the checks do with a link beyond using it: its rules, its log, and serving on it. Not public API. */
@NullMarked
package treeid.serial.internal.link;

import org.jspecify.annotations.NullMarked;
