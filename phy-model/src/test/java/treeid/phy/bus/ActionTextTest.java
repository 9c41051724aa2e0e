package treeid.phy.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import treeid.phy.Time;
import treeid.phy.dot.DotReader;
import treeid.support.InputException;

class ActionTextTest {
    private static final Topology BUS = DotReader.parse("graph { \"my deck\" -- host }", "test", warning -> {});

    private static String added(String option, int node) {
        return ActionText.format(ActionText.addTo(BUS, option).nodes().get(node).get(Setting.AT));
    }

    @Test
    void optionTakesBlanksWherePeopleTypeThem() {
        assertThat(added("1ms host short-reset", 1)).isEqualTo("1ms short-reset");
        assertThat(added(" 1.5 ms  my deck  Long-Reset ", 0))
                .isEqualTo(Time.parse("1.5ms").exact() + " long-reset");
        assertThat(added("1ms host config root=my deck gap = 7", 1)).isEqualTo("1ms config gap=7 root=my deck");
    }

    @Test
    void attributeReadsBackWhatItWrites() {
        List<Action> actions = ActionText.parseList("1ms config root=my deck; 2ms config gap=0;3ms short-reset;");
        assertThat(actions).hasSize(3).isEqualTo(ActionText.parseList(ActionText.format(actions)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host short-reset                | is not TIME NODE ACTION
            1ms short-reset                 | is not TIME NODE ACTION
            1 host short-reset              | unit
            1ms hots short-reset            | did you mean host?
            1ms host short-rest             | did you mean short-reset?
            1ms host config                 | needs root=NODE, gap=N or both
            1ms host config gap=64          | 63
            1ms host config gap=1 gap=2     | each once
            1ms host short-reset gap=1      | takes nothing after it
            """)
    void refusals(String option, String cause) {
        assertThatThrownBy(() -> ActionText.addTo(BUS, option))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
