package treeid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A search that gives up names the limit that it met, and offers no remedy for another. */
class LimitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        verify itai-rodeh-a --network ring:8 --max-states 1e9 | million ways.*--id-range | --max-states,Xmx,--ids
        verify franklin --max-states 5 | limit of 5 states.*--ids.*--max-states | Xmx,--id-range
        verify itai-rodeh-a --network ring:5 --max-states 5 | limit of 5 states.*--max-states | Xmx,million
        verify fischer-jiang --network complete:100 | can number | --max-states,Xmx,--id
        analyze --max-states 100 | 100 states.*--max-states.*--model abstract | --deadline
        analyze --model abstract --max-states 100 | 100 states.*--max-states | --model
        analyze --delay 500ns --max-states 100 | 100 states.*--max-states | --model
        analyze --model abstract --max-delay --max-states 1000 | --max-delay.*--max-states | --model,shorter delay
        analyze --model abstract --fast-window 40us:41us --slow-window 99us:100us --deadline 1ms | shorter --deadline | --max-states,--model
        """)
    void namesTheLimit(String command, String said, String useless) {
        Cli run = Cli.run(command);
        assertThat(run.exit()).as(run.err()).isEqualTo(4);
        assertThat(run.out() + run.err()).containsPattern("(?s)" + said).doesNotContain(useless.split(",", -1));
    }
}
