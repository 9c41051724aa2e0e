package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import treeid.cli.report.Plot;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.Figures;
import treeid.contention.grid.Axis;
import treeid.contention.grid.ProvedPoint;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.Proof;
import treeid.contention.proof.Staging;
import treeid.contention.proof.Variation;
import treeid.contention.sweep.SweepPoint;

/** What the analysis of some buses found. */
record BusAnswer(BusRequest request, SafeRegion region) implements Answer {
    static BusAnswer of(BusRequest request, Terminal terminal) {
        try (Progress progress = new Progress(terminal)) {
            IntConsumer states = request.isRegion() ? count -> {} : Answer.counter(terminal);
            IntConsumer points =
                    done -> progress.show((double) done / request.grid().size());
            return new BusAnswer(request, new SafeRegion(request.grid(), request.each(), states, points));
        }
    }

    @Override
    public Optional<Boolean> safe() {
        return region.safe();
    }

    List<Figures> figures() {
        return region.points().stream().map(ProvedPoint::figures).toList();
    }

    List<Figures> solved() {
        return figures().stream().filter(Figures::isSolved).toList();
    }

    List<Figures.BestCoin> bestCoins() {
        return region.atFirstCoin().stream()
                .flatMap(point -> point.bestCoin().stream())
                .toList();
    }

    /** The timings that the settings keep the proof from covering. */
    List<Variation> leftOut() {
        Stream<Variation> leftOut = region.points().stream().flatMap(point -> point.leftOut().stream());
        return leftOut.distinct().sorted().toList();
    }

    Optional<Counterexample> counterexample() {
        return region.firstFailing().map(SafeRegion.Failing::counterexample);
    }

    Optional<String> runCommand() {
        Optional<Staging> staging = counterexample().flatMap(Counterexample::staging);
        return region.firstFailing().flatMap(at -> staging.map(run -> request.runCommand(at.point(), run)));
    }

    @Override
    public void print(Terminal terminal) {
        new ProofText(this, terminal).print();
    }

    /** A point's bus, and its values of the settings that vary, the coin and the deadline aside. */
    String settingName(SweepPoint point) {
        return Axis.describe(point, request.grid().varying(), List.of(Axis.P_FAST, Axis.DEADLINE));
    }

    /** Such as "The fastest safe point is pair, cable 30 m". Empty unless there is a choice. */
    Optional<String> fastestSafe() {
        List<Axis> varying = request.grid().varying();
        return region.fastestSafe()
                .filter(point -> request.isRegion())
                .map(point -> "The fastest safe point is " + Axis.describe(point.at(), varying, List.of(Axis.DEADLINE))
                        + ", with a worst mean of " + (point.figures().exact() ? "" : "at most ")
                        + BoundsText.figure(point.worstMeanNs(), 2) + " ns.");
    }

    @Override
    public List<String> conditions() {
        return region.conditions();
    }

    @Override
    public List<String> warnings() {
        return request.buses().sources().stream()
                .flatMap(source -> source.warnings().stream())
                .toList();
    }

    @Override
    public List<String> undecided() {
        List<String> causes = new ArrayList<>();
        region.undecided().forEach((setting, doubts) -> {
            for (String doubt : doubts) causes.add((request.isRegion() ? settingName(setting) + ": " : "") + doubt);
        });
        return causes;
    }

    @Override
    public Fields json() {
        return new ProofFields(this).document();
    }

    @Override
    public List<Fields> csv() {
        return new ProofFields(this).rows();
    }

    @Override
    public Optional<Plot> plot() {
        List<String> notes = new ArrayList<>();
        if (!solved().stream().allMatch(Figures::exact))
            notes.add("Some or all figures are outer bounds: they hold, but may not be reached.");
        if (request.isRegion()) {
            fastestSafe().ifPresent(notes::add);
            return Optional.of(new RegionPlot(request.grid(), region, notes).draw());
        }

        if (!safe().orElse(false)) notes.add("the bus is " + Proof.verdict(region.properties()));
        notes.addAll(warnings());
        String title = request.grid().get(0).label() + ": the best and the worst timing";
        return region.onlyBounds().map(bounds -> AnalysisPlot.of(title, bounds, figures(), bestCoins(), notes));
    }

    @Override
    public Optional<Bounds> exportable() {
        return region.onlyBounds().map(bounds -> bounds);
    }
}
