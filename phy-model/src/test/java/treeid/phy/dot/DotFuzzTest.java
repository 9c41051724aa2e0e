package treeid.phy.dot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import treeid.phy.bus.Topology;
import treeid.support.InputException;

class DotFuzzTest {
    /** With JAZZER_FUZZ=1 this explores. The input is tried as a file, as a graph's body and as inline cables. */
    @Tag("interop")
    @FuzzTest(maxDuration = "20s")
    void anyTextIsAGraphOrIsRefusedWithItsPlace(byte[] input) {
        String text = new String(input, UTF_8);
        check(() -> DotReader.parse(text, "fuzz", warning -> {}), "fuzz");
        check(() -> DotReader.parse("graph {" + text + "}", "fuzz", warning -> {}), "fuzz");
        check(() -> DotReader.inline(text, warning -> {}), "inline");
    }

    private static void check(Supplier<Topology> reading, String source) {
        try {
            assertThat(reading.get().nodes()).isNotEmpty();
        } catch (InputException e) {
            assertThat(e.getMessage()).startsWith(source + ":");
        }
    }
}
