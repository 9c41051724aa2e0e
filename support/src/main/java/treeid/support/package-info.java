/** Words, numbers, text input, users' Java and intervals. Nothing here knows of IEEE 1394. */
@NullMarked
package treeid.support;

import org.jspecify.annotations.NullMarked;
