package treeid.diagnostics.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.diagnostics.waveform.Waveform;
import treeid.serial.check.CheckResult.Verdict;
import treeid.support.Words;

/** What a recording showed. It holds a temporary file until it is closed. */
public final class AuditReport implements AutoCloseable {
    private final CableJudge cable;
    private final Optional<String> flaw;
    private final List<AuditCheck> checks;

    /** @param flaw what makes the signal too poor to judge */
    AuditReport(CableJudge cable, Optional<String> flaw) {
        this.cable = cable;
        this.flaw = flaw;
        checks = Checks.of(cable);
        if (flaw.isPresent()) checks.replaceAll(check -> check.skipped("the signal is too poor to judge"));
        else if (tooCoarse()) checks.replaceAll(check -> check.skipped("the sampling is too coarse to judge"));
    }

    /**
     * Reads VCD or CSV files of one cable, in fixed memory.
     *
     * @throws InputException if they cannot be read as a recording of these signals
     */
    public static AuditReport of(List<Waveform.Source> files, AuditSettings settings) {
        Waveform waveform = new Waveform(files, settings.channels(), settings.samplePeriodPs());
        ResetLog log = new ResetLog();
        try {
            return new LevelDecoder(waveform, settings, log).read();
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    public long samplePeriodPs() {
        return cable.tolerances.samplePs();
    }

    /** Whether the sampling hides the elections altogether. */
    public boolean tooCoarse() {
        return cable.tolerances.tooCoarse();
    }

    public long resetCount() {
        return flaw.isPresent() ? 0 : cable.log.size();
    }

    /** Read from the temporary file, by one iterator at a time. A signal that is too poor shows none. */
    public Iterable<AuditedReset> resets() {
        return flaw.isPresent() ? List.of() : cable.log;
    }

    public List<AuditCheck> checks() {
        return List.copyOf(checks);
    }

    public long count(Verdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).count();
    }

    public Findings findings(End end) {
        Findings found = (end == End.NEAR ? cable.near : cable.far).best();
        return flaw.isEmpty() ? found : new Findings(found.edition(), found.editionGiven());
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
            warnings.add("the capture shows no election. Trigger on both pairs at 1 for a microsecond,"
                    + " and check each pair's polarity and the threshold");
        }
        if (cable.unreadElections > 0) {
            warnings.add("noise or a gap cut " + Words.count(cable.unreadElections, "election")
                    + " short; check the threshold and the probes");
        }
        return warnings;
    }

    @Override
    public void close() {
        cable.log.close();
    }
}
