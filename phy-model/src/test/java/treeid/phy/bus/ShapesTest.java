package treeid.phy.bus;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapesTest {
    private static String cables(String spec, long seed) {
        return Shapes.parse(spec, seed).cables().stream()
                .map(cable -> cable.from().node() + "-" + cable.to().node())
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "pair, 0-1",
        "chain:1, ''",
        "chain:3, 0-1 1-2",
        "star:4, 0-1 0-2 0-3",
        "tree:5, 0-1 0-2 1-3 1-4",
        "ring:3, 0-1 1-2 2-0",
        "ring:1, 0-0"
    })
    void makesEachShape(String spec, String expected) {
        assertThat(cables(spec, 0)).isEqualTo(expected);
    }

    @Test
    void aRandomTreeFollowsItsOwnSeedOrElseTheRuns() {
        assertThat(cables("random:20@7", 1)).isEqualTo(cables("random:20", 7)).isNotEqualTo(cables("random:20", 1));
    }

    @Test
    void theLargestRandomTreeIsALegalBus() {
        assertThat(Bus.of(Shapes.parse("random:1e5", 1), BusSettings.ideal()).size())
                .isEqualTo(100_000);
    }

    @ParameterizedTest
    @CsvSource({
        "pair:2, has no size",
        "chain, give the number",
        "chain:0, from 1 to 100000",
        "star:3@1, only random",
        "mesh:4, not a shape"
    })
    void refusesBadShapes(String spec, String words) {
        assertThatThrownBy(() -> Shapes.parse(spec, 0))
                .hasMessageStartingWith(spec + ": ")
                .hasMessageContaining(words);
    }
}
