package treeid.cli.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.support.InputException;

/** A PNG or SVG file that a plot will go into. Write it after the data, since a PNG can fail for want of fonts. */
public record Picture(OutputFile file, boolean vector) {
    private static final String FONT_ADVICE =
            "Java finds no fonts for a PNG. Ask for an SVG, which needs none, or install some;"
                    + " on Debian or Ubuntu: apt install fontconfig fonts-dejavu-core libharfbuzz0b";

    /** The picture that an option names, if it is given. */
    public static Optional<Picture> open(Arguments arguments, Outputs outputs, Flag flag) {
        return arguments
                .get(flag, Picture::isVector)
                .flatMap(vector -> outputs.open(flag).map(file -> new Picture(file, vector)));
    }

    private static boolean isVector(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.endsWith(".svg")) return true;
        if (lower.endsWith(".png")) return false;
        throw new InputException(InputException.quote(name) + " must end in .png or .svg");
    }

    public void write(Plot plot) {
        write(plot, List.of());
    }

    /** With some lines under the title. */
    public void write(Plot plot, List<String> subtitle) {
        if (!vector && !Png.hasFonts()) {
            throw new UncheckedIOException(new IOException(
                    "cannot draw " + file.name() + ", though all other output is written. " + FONT_ADVICE));
        }
        Drawing drawing = Drawing.forFile(plot, subtitle);
        file.write(vector ? Svg.file(drawing).getBytes(StandardCharsets.UTF_8) : Png.of(drawing));
    }
}
