package treeid.phy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.support.InputException;
import treeid.support.Quantities;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "30ns, 30000000",
        "1.5us, 1500000000",
        "1.5µs, 1500000000",
        "1.5μs, 1500000000",
        "10 MS, 10000000000000",
        "1e3fs, 1000",
        ".5ps, 500"
    })
    void readsTimes(String text, long femtos) {
        assertThat(Time.parse(text).femtos()).isEqualTo(femtos);
    }

    @ParameterizedTest
    @CsvSource({
        "30, has no unit;",
        "30m, has no unit of time",
        "-1ns, out of range",
        "1e999s, out of range",
        "'1,5us', not a comma",
        "soon, is not a time"
    })
    void refusesBadTimes(String text, String words) {
        assertThatThrownBy(() -> Time.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }

    @Property(seed = "3")
    void exactTimesReadBack(@ForAll @LongRange(max = 1_000_000_000_000_000_000L) long femtos) {
        assertThat(Time.parse(new Time(femtos).exact()).femtos()).isEqualTo(femtos);
    }

    @ParameterizedTest
    @CsvSource({"1, 20.35 ns", "40, 813.8 ns", "8192, 166.7 us", "98304, 2 ms"})
    void showsTimesToFourDigits(long ticks, String shown) {
        assertThat(Time.ofTicks(ticks)).hasToString(shown);
    }

    @Test
    void roundsToTheNearestTick() {
        assertThat(Time.parse("30ns").toTicks()).isEqualTo(1);
        assertThat(Time.parse("31ns").toTicks()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4.5m", "450 cm", "4500mm", "0.0045km"})
    void readsLengths(String text) {
        assertThat(Length.parse(text)).isEqualTo(Length.STANDARD).hasToString("4.5 m");
    }

    @Test
    void lengthAndDelayConvertBothWays() {
        assertThat(Length.STANDARD.delay()).isEqualTo(Time.parse("22.725ns"));
        assertThat(Length.of(Time.parse("505ns"))).isEqualTo(Length.parse("100m"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "0.35", "1e-3"})
    void readsProbabilitiesExactly(String text) {
        assertThat(Quantities.probability(text)).isEqualByComparingTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-0.1", "1.01", "NaN", "50%", "0,5", ""})
    void refusesBadProbabilities(String text) {
        assertThatThrownBy(() -> Quantities.probability(text)).hasMessageContaining("is not a probability");
    }

    @Test
    void countsTakeExponents() {
        assertThat(Quantities.count("2.5e3", 1, 2500)).isEqualTo(2500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "11", "1.5", "1e999", "3k"})
    void refusesBadCounts(String text) {
        assertThatThrownBy(() -> Quantities.count(text, 1, 10)).hasMessageEndingWith("whole number from 1 to 10");
    }
}
