package treeid.diagnostics.audit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.diagnostics.waveform.Waveform;
import treeid.support.InputException;
import treeid.support.Words;

/** Reads samples as levels, a block at a time, and passes them on to be judged. The first block tells what kind each channel is and, if the file does not, the sample period. */
final class LevelDecoder {
    /** More than the longest packet has. */
    private static final int BLOCK_CHANGES = 50_000;

    private record Stages(GlitchFilter first, CableJudge last) {}

    private final PairDecoder near;
    private final PairDecoder far;
    private final Waveform waveform;
    private final AuditSettings settings;
    private final ResetLog log;
    private final long[] timesPs = new long[BLOCK_CHANGES];
    private final double[][] block;
    private final Reading[] nearReadings = new Reading[BLOCK_CHANGES];
    private final Reading[] farReadings = new Reading[BLOCK_CHANGES];
    private int count;
    private @Nullable Stages stages;
    private long lastPs;

    LevelDecoder(Waveform waveform, AuditSettings settings, ResetLog log) {
        this.waveform = waveform;
        this.settings = settings;
        this.log = log;
        block = new double[settings.channels().size()][BLOCK_CHANGES];
        near = new PairDecoder(waveform.names(), End.NEAR, settings);
        far = new PairDecoder(waveform.names(), End.FAR, settings);
    }

    private void sample(long timePs, double[] values) {
        lastPs = timePs;
        boolean changed = count == 0;
        for (int channel = 0; channel < block.length && !changed; channel++)
            changed = Double.compare(values[channel], block[channel][count - 1]) != 0;
        if (!changed) return;
        if (count == BLOCK_CHANGES) release();
        near.learn(values);
        far.learn(values);
        for (int channel = 0; channel < block.length; channel++) block[channel][count] = values[channel];
        timesPs[count++] = timePs;
    }

    AuditReport read() {
        waveform.read(this::sample);
        if (count == 0) throw new InputException(waveform.names() + ": there are no samples");
        Stages next = release();
        near.requireZ();
        far.requireZ();
        next.first().finish(lastPs);
        List<String> inverted = next.last().invertedPairs();
        Optional<String> flaw = near.flaw().or(far::flaw);
        if (inverted.isEmpty() || flaw.isPresent()) return new AuditReport(next.last(), flaw);
        throw new InputException(
                waveform.names() + ": " + Words.list(inverted) + " must be inverted, since a reset reads as 0 there;"
                        + " swap the two wires of the probe, or the two comparator channels");
    }

    private Stages release() {
        if (stages == null) stages = begin();
        near.decode(timesPs, block, count, nearReadings);
        far.decode(timesPs, block, count, farReadings);
        long samplePs = stages.last().tolerances.samplePs();
        stages.first().setRises(near.risePs(samplePs), far.risePs(samplePs));
        for (int i = 0; i < count; i++) stages.first().sample(timesPs[i], nearReadings[i], farReadings[i]);
        count = 0;
        return stages;
    }

    private Stages begin() {
        near.requireKind();
        far.requireKind();
        OptionalLong statedPs =
                settings.samplePeriod().isPresent() ? settings.samplePeriodPs() : waveform.samplePeriodPs();
        // The first sample is no change, and need not lie on the grid.
        long periodPs = statedPs.orElseGet(() -> SampleGrid.periodPs(Arrays.copyOfRange(timesPs, 1, count)));
        Tolerances tolerances = Tolerances.of(periodPs, settings);
        CableJudge judge = new CableJudge(tolerances, settings, log);
        return new Stages(new GlitchFilter(tolerances, new ResetFinder(tolerances, judge)), judge);
    }
}
