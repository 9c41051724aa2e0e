package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.report.Panels;
import treeid.cli.report.Plot;
import treeid.contention.sweep.PointResult;
import treeid.contention.sweep.Sweep;
import treeid.contention.sweep.internal.Axis;
import treeid.contention.sweep.internal.Failures;
import treeid.contention.sweep.internal.Measure;
import treeid.contention.sweep.internal.Slice;
import treeid.contention.sweep.internal.Study;

/** Which panels show one measure over a sweep's grid, and its failures. */
record SweepPlot(Sweep sweep, Study study, Layout layout, Measure measure) {
    /** The picture of {@code --plot}. */
    Plot withFailures(Optional<String> title) {
        List<Plot> failures = failurePanels();
        List<Plot> panels = Stream.concat(panels().stream(), failures.stream()).toList();
        if (title.isPresent()) return new Panels(title.get(), panels);
        return Panels.of(plots(measure).heading() + (failures.isEmpty() ? "" : ", and failures"), panels);
    }

    Plot alone() {
        return framed(panels(), measure);
    }

    /** Empty if nothing failed, or if the measure is the failures themselves. */
    Optional<Plot> failures() {
        return Optional.of(failurePanels())
                .filter(panels -> !panels.isEmpty())
                .map(panels -> framed(panels, Measure.FAILED));
    }

    private Plot framed(List<Plot> panels, Measure shown) {
        return Panels.of(plots(shown).heading(), panels);
    }

    private SlicePlots plots(Measure shown) {
        return new SlicePlots(sweep, study, shown, isBestP());
    }

    private List<Plot> panels() {
        SlicePlots plots = plots(measure);
        List<Plot> panels = new ArrayList<>(plots.of(slices()));
        bySize().ifPresent(slices -> panels.add(0, plots.together(slices)));
        return panels;
    }

    private List<Plot> failurePanels() {
        List<Slice> slices = slices();
        List<Slice> failing =
                slices.stream().filter(slice -> Failures.any(slice.results())).toList();
        if (failing.isEmpty() || measure.equals(Measure.FAILED)) return List.of();
        return plots(Measure.FAILED).of(layout.along().size() == 2 ? failing : slices);
    }

    private boolean isBestP() {
        return measure.kind() == Measure.Kind.BEST_P;
    }

    private List<Slice> slices() {
        return isBestP() ? study.slicesOfSettings(layout.along()) : study.slices(layout.along());
    }

    /** Where p_fast has taken the axis from the sizes of a shape, they get a panel at the value nearest to a fair coin. */
    private Optional<List<Slice>> bySize() {
        if (!layout.along().equals(List.of(Axis.P_FAST))) return Optional.empty();
        List<PointResult> fairest = slices().stream().map(Slice::nearestUsual).toList();
        return Axis.areSizes(fairest.stream().map(PointResult::point).toList())
                ? Optional.of(study.slices(List.of(Axis.NODES), fairest))
                : Optional.empty();
    }
}
