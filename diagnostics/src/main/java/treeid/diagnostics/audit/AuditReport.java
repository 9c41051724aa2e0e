package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import treeid.diagnostics.waveform.Waveform;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.Words;

/** What a recording showed. It holds a temporary file until it is closed. */
public final class AuditReport implements AutoCloseable {
    private final Tolerances tolerances;
    private final Optional<String> flaw;
    private final ResetLog resets;
    private final List<AuditCheck> checks;
    private final Measurement near;
    private final Measurement far;
    private final long unreadElections;

    AuditReport(
            Tolerances tolerances,
            Optional<String> flaw,
            ResetLog resets,
            List<AuditCheck> checks,
            Measurement near,
            Measurement far,
            long unreadElections) {
        this.tolerances = tolerances;
        this.flaw = flaw;
        this.resets = resets;
        this.checks = List.copyOf(checks);
        this.near = near;
        this.far = far;
        this.unreadElections = unreadElections;
    }

    /**
     * Reads VCD or CSV files of one cable, in fixed memory.
     *
     * @throws InputException if they cannot be read as a recording of these signals
     */
    public static AuditReport of(List<Waveform.Source> files, AuditSettings settings) {
        List<String> channels = new ArrayList<>(settings.tpa().channels());
        channels.addAll(settings.tpb().channels());
        OptionalLong givenPs = settings.samplePeriod().stream()
                .mapToLong(period -> period.femtos() / 1000)
                .findFirst();
        Waveform waveform = new Waveform(files, channels, givenPs);
        OptionalLong periodPs = givenPs.isPresent() ? givenPs : waveform.samplePeriodPs();
        ResetLog log = new ResetLog();
        try {
            LevelDecoder decoder = new LevelDecoder(waveform.names(), settings, periodPs, log);
            waveform.read(decoder);
            return decoder.finish();
        } catch (RuntimeException e) {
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
        return flaw.isPresent() ? 0 : resets.size();
    }

    /** Read from the temporary file, by one iterator at a time. A signal that is too poor shows none. */
    public Iterable<AuditedReset> resets() {
        return flaw.isPresent() ? List.of() : resets;
    }

    public List<AuditCheck> checks() {
        return checks;
    }

    public long count(Verdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).count();
    }

    public Measurement measurement(End end) {
        Measurement found = end == End.NEAR ? near : far;
        return flaw.isEmpty()
                ? found
                : new Measurement(found.edition(), found.editionGiven(), 0, Optional.empty(), Map.of());
    }

    /** What kept the recording from being judged, in whole or in part. */
    public List<String> warnings() {
        if (flaw.isPresent()) return List.of("the signal is too poor to judge: " + flaw.get());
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
