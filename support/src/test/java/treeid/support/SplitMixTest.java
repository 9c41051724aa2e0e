package treeid.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitMixTest {
    @Property(seed = "4", tries = 100)
    void matchesCommonsRng(@ForAll long seed) {
        SplitMix64 reference = new SplitMix64(seed);
        for (int i = 1; i <= 10; i++)
            assertThat(SplitMix.mix(seed + i * SplitMix.GAMMA)).isEqualTo(reference.nextLong());
    }

    @Test
    void everySeedTrialNodeAndPurposeHasItsOwnKey() {
        Set<Long> keys = new HashSet<>();
        for (int i = 0; i < 1000; i++) {
            for (SplitMix.Purpose purpose : SplitMix.Purpose.values()) {
                keys.add(SplitMix.key(SplitMix.trialKey(i / 100, i / 10 % 10), i % 10, purpose));
            }
        }
        assertThat(keys.size()).isEqualTo(1000 * SplitMix.Purpose.values().length);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "2147483647, 4", "-2147483648, 5", "-1, 9"})
    void scalesBitsAsUnsigned(int bits, int expected) {
        assertThat(SplitMix.below(bits, 10)).isEqualTo(expected);
    }
}
