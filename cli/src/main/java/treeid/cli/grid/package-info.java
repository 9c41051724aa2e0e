/** What the commands that take a grid of settings share: its options, its columns and its layout in a picture. */
@NullMarked
package treeid.cli.grid;

import org.jspecify.annotations.NullMarked;
