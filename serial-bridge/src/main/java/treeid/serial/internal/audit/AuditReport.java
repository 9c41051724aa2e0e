package treeid.serial.internal.audit;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import treeid.phy.internal.Words;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.internal.waveform.Waveform;

/** What a recording showed. It holds a temporary file until it is closed. */
public final class AuditReport implements AutoCloseable {
    private final Tolerances tolerances;
    private final ResetLog resets;
    private final List<AuditCheck> checks;
    private final Measurement near;
    private final Measurement far;
    private final long unreadElections;

    AuditReport(
            Tolerances tolerances,
            ResetLog resets,
            List<AuditCheck> checks,
            Measurement near,
            Measurement far,
            long unreadElections) {
        this.tolerances = tolerances;
        this.resets = resets;
        this.checks = List.copyOf(checks);
        this.near = near;
        this.far = far;
        this.unreadElections = unreadElections;
    }

    /**
     * Reads a VCD or CSV file of one cable, in fixed memory.
     *
     * @param source the file's name in messages
     * @throws InputException if the file cannot be read as a recording of these signals
     */
    public static AuditReport of(String source, InputStream utf8, AuditSettings settings) throws IOException {
        List<String> channels = new ArrayList<>(settings.tpa().channels());
        channels.addAll(settings.tpb().channels());
        Waveform waveform = Waveform.open(source, utf8, channels);
        OptionalLong periodPs = settings.samplePeriod()
                .map(period -> OptionalLong.of(period.femtos() / 1000))
                .orElseGet(waveform::samplePeriodPs);
        ResetLog log = new ResetLog();
        try {
            LevelDecoder decoder = new LevelDecoder(source, settings, periodPs, log);
            waveform.read(decoder);
            return decoder.finish();
        } catch (IOException | RuntimeException e) {
            log.close();
            throw e;
        }
    }

    public long samplePeriodPs() {
        return tolerances.samplePs();
    }

    /** Whether the sampling hides the elections altogether. */
    public boolean tooCoarse() {
        return tolerances.tooCoarse();
    }

    public long resetCount() {
        return resets.size();
    }

    /** Read from the temporary file, by one iterator at a time. */
    public Iterable<AuditedReset> resets() {
        return resets;
    }

    public List<AuditCheck> checks() {
        return checks;
    }

    public long count(Verdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).count();
    }

    public Measurement measurement(End end) {
        return end == End.NEAR ? near : far;
    }

    /** What kept the recording from being judged, in whole or in part. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (tooCoarse()) {
            warnings.add(
                    "the sampling is too coarse to judge: the sample period is " + Durations.length(samplePeriodPs())
                            + ". It takes 48 MHz to follow an election, and 100 MHz to judge the waits");
        } else if (count(Verdict.PASSED) + count(Verdict.FAILED) == 0) {
            warnings.add(
                    "the capture shows no election. Trigger on both pairs at 1 for a microsecond, and check each pair's"
                            + " polarity and the threshold");
        }
        if (unreadElections > 0) {
            warnings.add("noise or a gap cut " + Words.count(unreadElections, "election")
                    + " short; check the threshold and the probes");
        }
        return warnings;
    }

    @Override
    public void close() {
        resets.close();
    }
}
