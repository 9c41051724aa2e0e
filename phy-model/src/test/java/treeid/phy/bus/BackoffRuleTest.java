package treeid.phy.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import treeid.support.InputException;

class BackoffRuleTest {
    private static BackoffRule.Waits waits(String text) {
        return (BackoffRule.Waits) BackoffRule.parse(text);
    }

    @Test
    void waitsAreRoundedToTicksAndEquallyLikely() {
        BackoffRule.Waits rule = waits("814ns/1221ns/1628ns");
        assertThat(rule.waits()).extracting(BackoffRule.Wait::ticks).containsExactly(40, 60, 80);
        assertThat(rule.chanceOfShortest(1)).isEqualTo(1.0 / 3);
    }

    @Test
    void waitsAreSortedAndMergedAndWeightlessOnesDropped() {
        assertThat(waits("1628ns@1/814ns@2/815ns@1/5us@0")).isEqualTo(waits("814ns@3/1628ns@1"));
        assertThat(waits("814ns@3/1628ns@1").chanceOfShortest(1)).isEqualTo(0.75);
    }

    @ParameterizedTest
    @ValueSource(strings = {"standard", "814ns", "814ns/1221ns/1628ns", "814ns@0.6/1628ns@0.4", "Rule.java"})
    void ruleIsWrittenAsItIsRead(String text) {
        assertThat(BackoffRule.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @CsvSource({
        "quick, is not a back-off rule",
        "'', is not a back-off rule",
        "814ns@1/1628ns, weighs only some",
        "814ns@0, a weight above 0",
        "1ns, a timer cannot count",
        "2s, a timer cannot count",
        "814ns@-1, -1",
        "814, 814"
    })
    void badRuleIsRefused(String text, String why) {
        assertThatThrownBy(() -> BackoffRule.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
    }
}
