package treeid.serial.internal.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;
import treeid.phy.internal.Words;
import treeid.serial.internal.waveform.Waveform;

/**
 * Reads samples as levels and passes them on to be judged. The first changes are held back, since they tell what kind
 * each channel is and, if the file does not, the sample period.
 */
final class LevelDecoder implements Waveform.Sink {
    /** More than the longest packet has. */
    private static final int CHANGES_AHEAD = 50_000;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Sample(long timePs, double[] values) {}

    private record Stages(GlitchFilter first, CableJudge last) {}

    private final PairDecoder near;
    private final PairDecoder far;
    private final OptionalLong statedPeriodPs;
    private final String source;
    private final AuditSettings settings;
    private final ResetLog log;
    private final List<Sample> ahead = new ArrayList<>();
    private @Nullable Stages stages;
    private long lastPs;

    LevelDecoder(String source, AuditSettings settings, OptionalLong statedPeriodPs, ResetLog log) {
        this.statedPeriodPs = statedPeriodPs;
        this.source = source;
        this.settings = settings;
        this.log = log;
        near = new PairDecoder(source, End.NEAR, settings, 0);
        far = new PairDecoder(
                source, End.FAR, settings, settings.tpa().channels().size());
    }

    @Override
    public void sample(long timePs, double[] values) {
        lastPs = timePs;
        if (stages != null) {
            stages.first().sample(timePs, near.noted(values), far.noted(values));
        } else if (ahead.isEmpty() || !Arrays.equals(ahead.get(ahead.size() - 1).values(), values)) {
            near.learn(values);
            far.learn(values);
            ahead.add(new Sample(timePs, values.clone()));
            if (ahead.size() == CHANGES_AHEAD) release();
        }
    }

    AuditReport finish() {
        if (stages == null && ahead.isEmpty()) throw new InputException(source + ": there are no samples");
        Stages next = stages == null ? release() : stages;
        near.requireZ();
        far.requireZ();
        next.first().finish(lastPs);
        List<String> inverted =
                next.last().invertedPairs().stream().map(End::pair).toList();
        if (inverted.isEmpty()) return next.last().report();
        throw new InputException(
                source + ": " + Words.list(inverted) + " must be inverted, since a reset reads as 0 there;"
                        + " swap the two wires of the probe, or the two comparator channels");
    }

    private Stages release() {
        near.requireKind();
        far.requireKind();
        // The first sample is no change, and need not lie on the grid.
        long periodPs = statedPeriodPs.orElseGet(() -> SampleGrid.periodPs(
                ahead.stream().skip(1).mapToLong(Sample::timePs).toArray()));
        Tolerances tolerances = Tolerances.of(periodPs, settings);
        CableJudge judge = new CableJudge(tolerances, settings, log);
        GlitchFilter filter = new GlitchFilter(tolerances, new ResetFinder(tolerances, judge));
        for (Sample sample : ahead)
            filter.sample(sample.timePs(), near.noted(sample.values()), far.noted(sample.values()));
        ahead.clear();
        stages = new Stages(filter, judge);
        return stages;
    }
}
