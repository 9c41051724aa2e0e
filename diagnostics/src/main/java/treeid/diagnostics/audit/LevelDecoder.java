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
final class LevelDecoder implements Waveform.Sink {
    /** More than the longest packet has. */
    private static final int BLOCK_CHANGES = 50_000;

    private record Stages(GlitchFilter first, CableJudge last, long samplePs) {}

    private final PairDecoder near;
    private final PairDecoder far;
    private final OptionalLong statedPeriodPs;
    private final String source;
    private final AuditSettings settings;
    private final ResetLog log;
    private final long[] timesPs = new long[BLOCK_CHANGES];
    private final double[][] block;
    private final Reading[] nearReadings = new Reading[BLOCK_CHANGES];
    private final Reading[] farReadings = new Reading[BLOCK_CHANGES];
    private int count;
    private @Nullable Stages stages;
    private long lastPs;

    LevelDecoder(String source, AuditSettings settings, OptionalLong statedPeriodPs, ResetLog log) {
        this.statedPeriodPs = statedPeriodPs;
        this.source = source;
        this.settings = settings;
        this.log = log;
        block = new double
                [settings.tpa().channels().size() + settings.tpb().channels().size()][BLOCK_CHANGES];
        near = new PairDecoder(source, End.NEAR, settings, 0);
        far = new PairDecoder(
                source, End.FAR, settings, settings.tpa().channels().size());
    }

    @Override
    public void sample(long timePs, double[] values) {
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

    AuditReport finish() {
        if (count == 0) throw new InputException(source + ": there are no samples");
        Stages next = release();
        near.requireZ();
        far.requireZ();
        next.first().finish(lastPs);
        List<String> inverted =
                next.last().invertedPairs().stream().map(End::pair).toList();
        Optional<String> flaw = near.flaw().or(far::flaw);
        if (inverted.isEmpty() || flaw.isPresent()) return next.last().report(flaw);
        throw new InputException(
                source + ": " + Words.list(inverted) + " must be inverted, since a reset reads as 0 there;"
                        + " swap the two wires of the probe, or the two comparator channels");
    }

    private Stages release() {
        if (stages == null) stages = begin();
        near.decode(timesPs, block, count, nearReadings);
        far.decode(timesPs, block, count, farReadings);
        stages.first().setRises(near.risePs(stages.samplePs()), far.risePs(stages.samplePs()));
        for (int i = 0; i < count; i++) stages.first().sample(timesPs[i], nearReadings[i], farReadings[i]);
        count = 0;
        return stages;
    }

    private Stages begin() {
        near.requireKind();
        far.requireKind();
        // The first sample is no change, and need not lie on the grid.
        long periodPs = statedPeriodPs.orElseGet(() -> SampleGrid.periodPs(Arrays.copyOfRange(timesPs, 1, count)));
        Tolerances tolerances = Tolerances.of(periodPs, settings);
        CableJudge judge = new CableJudge(tolerances, settings, log);
        return new Stages(
                new GlitchFilter(tolerances, new ResetFinder(tolerances, judge)), judge, tolerances.samplePs());
    }
}
