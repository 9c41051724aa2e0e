package treeid.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @Test
    void countsAgreeWithTheirNoun() {
        assertThat(Words.count(1, "node")).isEqualTo("1 node");
        assertThat(Words.count(1200, "node")).isEqualTo("1,200 nodes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1 | 0", "3 | 0, 1 and 2", "13 | 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 3 more"})
    void longListsAreCutShort(int size, String expected) {
        assertThat(Words.list(
                        IntStream.range(0, size).mapToObj(Integer::toString).toList()))
                .isEqualTo(expected);
    }

    @Test
    void controlCharactersAreSpelledOut() {
        assertThat(Words.printable("é\n\033[0m" + (char) 0x202E)).isEqualTo("é\\n\\u001b[0m\\u202e");
    }

    @ParameterizedTest
    @CsvSource({"swep, sweep", "rnu, run", "SWEEP, sweep", "fly,"})
    void suggestsOnlyWhatIsClose(String typed, String nearest) {
        assertThat(Words.nearest(typed, List.of("run", "sweep"))).isEqualTo(Optional.ofNullable(nearest));
    }

    @Test
    void spellsOutWhatXmlForbids() {
        assertThat(Words.printable("\uFFFE\uFFFF\uDC00😀\uD800a\uFFFD\0"))
                .isEqualTo("\\ufffe\\uffff\\udc00😀\\ud800a\uFFFD\\u0000");
    }
}
