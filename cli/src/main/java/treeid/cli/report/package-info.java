/** Pictures. Plots are plain data, which are laid out as shapes and then written as SVG or painted as PNG. */
@NullMarked
package treeid.cli.report;

import org.jspecify.annotations.NullMarked;
