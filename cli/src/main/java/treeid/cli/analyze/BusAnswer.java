package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.cli.report.Plot;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.Bounds;
import treeid.contention.grid.Axis;
import treeid.contention.grid.ProvedSetting;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.Proof;
import treeid.contention.sweep.SweepPoint;
import treeid.support.Words;

/** What the analysis of some buses found. */
record BusAnswer(BusRequest request, SafeRegion region) implements Answer {
    static BusAnswer of(BusRequest request, Terminal terminal) {
        try (Progress progress = new Progress(terminal)) {
            return new BusAnswer(request, new SafeRegion(request.grid(), request.each(), new SafeRegion.Listener() {
                @Override
                public void states(int count) {
                    if (!request.isRegion()) terminal.status("exploring: " + Words.count(count, "state"));
                }

                @Override
                public void points(int done) {
                    progress.show((double) done / request.grid().size());
                }
            }));
        }
    }

    @Override
    public Optional<Boolean> safe() {
        return region.safe();
    }

    Optional<Counterexample> counterexample() {
        return region.firstFailing().map(SafeRegion.Failing::counterexample);
    }

    Optional<String> runCommand() {
        return region.firstFailing()
                .flatMap(failing -> failing.counterexample()
                        .staging()
                        .map(staging -> request.runCommand(failing.point(), staging)));
    }

    @Override
    public void print(Terminal terminal) {
        new ProofText(this, terminal).print();
    }

    /** A point's bus, and its values of the settings that vary, the coin and the deadline aside. */
    String settingName(SweepPoint point) {
        return Axis.describe(
                point, Axis.varying(request.grid().axes(), request.grid()), List.of(Axis.P_FAST, Axis.DEADLINE));
    }

    /** Such as "The fastest safe point is pair, cable 30 m". Empty unless there is a choice. */
    Optional<String> fastestSafe() {
        List<Axis> varying = Axis.varying(request.grid().axes(), request.grid());
        return region.fastestSafe()
                .filter(point -> request.isRegion())
                .map(point -> "The fastest safe point is " + Axis.describe(point.at(), varying, List.of(Axis.DEADLINE))
                        + ", with a worst mean of " + (point.figures().exact() ? "" : "at most ")
                        + BoundsText.figure(point.figures().timeNs().max(), 2) + " ns.");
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
        return region.settings().stream()
                .flatMap(setting -> setting.undecided().stream()
                        .map(cause -> (request.isRegion() ? settingName(setting.first()) + ": " : "") + cause))
                .toList();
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
        if (region.points().stream()
                .anyMatch(
                        point -> point.figures().isSolved() && !point.figures().exact()))
            notes.add("Some or all figures are outer bounds: they hold, but may not be reached.");
        if (request.isRegion()) {
            fastestSafe().ifPresent(notes::add);
            return Optional.of(new RegionPlot(request.grid(), region, notes).draw());
        }
        ProvedSetting only = region.settings().get(0);
        if (!safe().orElse(false)) notes.add("the bus is " + Proof.verdict(region.properties()));
        notes.addAll(warnings());
        return region.onlyBounds()
                .map(bounds -> AnalysisPlot.of(
                        only.first().label() + ": the best and the worst timing",
                        bounds,
                        only.points().stream().map(ProvedSetting.Point::figures).toList(),
                        only.bestCoins(),
                        notes));
    }

    @Override
    public Optional<Bounds> exportable() {
        return region.onlyBounds().map(bounds -> bounds);
    }
}
