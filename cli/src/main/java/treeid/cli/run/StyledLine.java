package treeid.cli.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.shell.Style;
import treeid.cli.shell.Terminal;

/** A line of a report, with its emphasis if it has any. */
record StyledLine(Optional<Style> style, String text) {
    static StyledLine plain(String text) {
        return new StyledLine(Optional.empty(), text);
    }

    /** An empty line and then the texts, the first with emphasis; nothing if there are none. */
    static List<StyledLine> paragraph(Style first, List<String> texts) {
        if (texts.isEmpty()) return List.of();
        return Stream.concat(
                        Stream.of(plain(""), new StyledLine(Optional.of(first), texts.get(0))),
                        texts.stream().skip(1).map(StyledLine::plain))
                .toList();
    }

    void print(Terminal terminal) {
        style.ifPresentOrElse(emphasis -> terminal.line(emphasis, text), () -> terminal.line(text));
    }
}
