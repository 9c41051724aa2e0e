package treeid.diagnostics.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import treeid.diagnostics.waveform.Waveform;
import treeid.phy.Length;
import treeid.serial.check.CheckResult;
import treeid.support.InputException;

class AuditFuzzTest {
    private static final String VCD_HEAD =
            "$timescale 1ns $end $var wire 1 ! a $end $var real 1 % b $end $enddefinitions $end\n";
    private static final AuditSettings SETTINGS = new AuditSettings(
            Signal.parse("a"),
            Signal.parse("b"),
            Optional.empty(),
            Map.of(),
            Length.STANDARD,
            Optional.empty(),
            AuditSettings.GLITCH);

    /** With JAZZER_FUZZ=1 this explores. The input is tried as a file, as the body of each format and as changes of level. */
    @Tag("interop")
    @FuzzTest(maxDuration = "20s")
    void anyTextIsAuditedOrIsRefusedWithItsPlace(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        StringBuilder levels = new StringBuilder(VCD_HEAD);
        long timeNs = 0;
        for (byte change : input) {
            levels.append(
                    "#" + timeNs + " " + "z01x".charAt(change & 3) + "! " + "z01x".charAt((change >> 2) & 3) + "%\n");
            timeNs += Math.round(Math.pow(2.3, (change >> 4) & 15));
        }
        for (String head : List.of("", VCD_HEAD, "time,a,b\n", "; Channels (2/2): a, b\n; Samplerate: 1 GHz\n"))
            check(head + text);
        check(levels.toString());
    }

    private static void check(String text) throws IOException {
        try (AuditReport report =
                AuditReport.of(List.of(new Waveform.Source("fuzz", new StringReader(text))), SETTINGS)) {
            for (AuditedReset reset : report.resets())
                assertThat(reset.lengthPs()).isNotNegative();
            if (report.resetCount() == 0)
                assertThat(report.checks()).allMatch(check -> check.verdict() == CheckResult.Verdict.SKIPPED);
        } catch (InputException e) {
            assertThat(e.getMessage()).startsWith("fuzz:");
        }
    }
}
