package treeid.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import treeid.support.FileNames;

class QuotingTest {
    private static final List<String> WORDS =
            List.of("run", "a--b; c", "n0=fast,slow", "C:\\my bus\\", "say \"it's\"", "C:\\bus.dot");

    @Test
    void posixShellGetsSingleQuotes() {
        assertThat(Quoting.POSIX.command(WORDS))
                .isEqualTo("treeid run 'a--b; c' n0=fast,slow 'C:\\my bus\\' 'say \"it'\\''s\"' 'C:\\bus.dot'");
    }

    @Test
    void windowsGetsDoubleQuotesThatNoBackslashEscapes() {
        assertThat(Quoting.WINDOWS.command(WORDS))
                .isEqualTo(
                        "treeid run \"a--b; c\" \"n0=fast,slow\" \"C:\\my bus\\\\\" \"say \"\"it's\"\"\" C:\\bus.dot");
    }

    @Test
    void backslashEndsAFoldersNameOnlyWhereItSeparates() {
        assertThat(FileNames.endsAsFolder("sub\\", "\\")).isTrue();
        assertThat(FileNames.endsAsFolder("sub/", "\\")).isTrue();
        assertThat(FileNames.endsAsFolder("sub\\", "/")).isFalse();
    }
}
