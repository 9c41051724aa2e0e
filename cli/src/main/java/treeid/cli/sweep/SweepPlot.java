package treeid.cli.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import treeid.cli.grid.GridLayout;
import treeid.cli.report.Panels;
import treeid.cli.report.Plot;
import treeid.contention.grid.Axis;
import treeid.contention.grid.GridResults;
import treeid.contention.grid.Measure;
import treeid.contention.grid.Slice;
import treeid.contention.sweep.PointResult;

/** Which panels show one measure over a sweep's grid, and its failures and false alarms. */
record SweepPlot(SweepOutcome outcome, Measure measure) {
    GridLayout layout() {
        return layout(measure);
    }

    private GridLayout layout(Measure shown) {
        return GridLayout.of(outcome.grid(), shown, !outcome.optima().isEmpty());
    }

    /** The picture of {@code --plot}. */
    Plot withMishaps(Optional<String> title) {
        List<Plot> panels = new ArrayList<>(panels());
        mishaps().forEach(mishap -> panels.addAll(panels(mishap)));
        if (title.isPresent()) return new Panels(title.get(), panels);
        String heading = plots(measure).heading();
        if (mishaps().contains(Measure.FAILED)) heading += ", and failures";
        if (mishaps().contains(Measure.FALSE_ALARMS)) heading += ", and false alarms";
        return Panels.of(heading, panels);
    }

    /** The pictures of a report: the measure, and then each kind of mishap that was seen. */
    List<Plot> apart() {
        List<Plot> apart = new ArrayList<>(List.of(alone()));
        mishaps().forEach(mishap -> apart.add(Panels.of(plots(mishap).heading(), panels(mishap))));
        return apart;
    }

    Plot alone() {
        return Panels.of(plots(measure).heading(), panels());
    }

    private List<Measure> mishaps() {
        return Stream.of(Measure.FAILED, Measure.FALSE_ALARMS)
                .filter(mishap -> !mishap.equals(measure) && mishap.seenIn(outcome.points()))
                .toList();
    }

    private GridResults study(Measure shown) {
        return shown.dependsOnDeadline() ? outcome.study() : outcome.study().withoutDeadlines();
    }

    private SlicePlots plots(Measure shown) {
        return new SlicePlots(study(shown), shown);
    }

    private List<Plot> panels() {
        SlicePlots plots = plots(measure);
        List<Axis> along = layout().along();
        List<Slice> slices = measure.kind() == Measure.Kind.BEST_P
                ? study(measure).slicesOfSettings(along)
                : study(measure).slices(along);
        List<Plot> panels = new ArrayList<>(plots.of(slices));
        bySize(along, slices).ifPresent(sizes -> panels.add(0, plots.together(sizes)));
        return panels;
    }

    /** Where the whole grid is too much for a picture, each setting is shown at its worst p_fast. */
    private List<Plot> panels(Measure mishap) {
        GridLayout layout = layout(mishap);
        List<Axis> bySetting = new ArrayList<>(layout().along());
        bySetting.remove(Axis.DEADLINE);
        List<Slice> slices = layout.fits() || measure.kind() != Measure.Kind.BEST_P
                ? study(mishap).slices(layout.along())
                : study(mishap).slicesOfSettings(bySetting);
        Predicate<Slice> telling = slice -> slice.along().size() < 2 || mishap.seenIn(slice.results());
        return plots(mishap).of(slices.stream().filter(telling).toList());
    }

    /** Where p_fast has taken the axis from the sizes of a shape, they get a panel at the value nearest to a fair coin. */
    private Optional<List<Slice>> bySize(List<Axis> along, List<Slice> slices) {
        if (!along.equals(List.of(Axis.P_FAST))) return Optional.empty();
        List<PointResult> fairest = slices.stream().map(Slice::nearestUsual).toList();
        return Axis.areSizes(fairest.stream().map(PointResult::point).toList())
                ? Optional.of(study(measure).slices(List.of(Axis.NODES), fairest))
                : Optional.empty();
    }
}
