package treeid.cli.sweep;

/** Which panels show one measure over a sweep's grid, and its failures. */
record SweepPlot(Sweep sweep, Study study, Layout layout, Measure measure) {
    /** The picture of {@code --plot}. */
    Plot withFailures(Optional<String> title) {
        List<Plot> panels = Stream.concat(panels().stream(), failurePanels().stream()).toList();
        return title.<Plot>map(text -> new Panels(text, panels)).orElseGet(() -> framed(panels, measure));
    }

    Plot alone() {
        return framed(panels(), measure);
    }

    /** Empty if nothing failed, or if the measure is the failures themselves. */
    Optional<Plot> failures() {
        return Optional.of(failurePanels()).filter(panels -> !panels.isEmpty()).map(panels -> framed(panels, Measure.FAILED));
    }

    private Plot framed(List<Plot> panels, Measure shown) {
        return Panels.of(new SlicePlots(sweep, study, shown).heading(), panels);
    }

    private List<Plot> panels() {
        SlicePlots plots = new SlicePlots(sweep, study, measure);
        List<Plot> panels = new ArrayList<>(plots.of(slices()));
        bySize().ifPresent(slices -> panels.add(plots.together(slices)));
        return panels;
    }

    private List<Plot> failurePanels() {
        List<Slice> slices = slices();
        List<Slice> failing = slices.stream().filter(slice -> Failures.any(slice.results())).toList();
        if (failing.isEmpty() || measure.equals(Measure.FAILED)) return List.of();
        return new SlicePlots(sweep, study, Measure.FAILED).of(layout.along().size() == 2 ? failing : slices);
    }

    private List<Slice> slices() {
        return study.slices(layout.along(), measure.kind() == Measure.Kind.BEST_P ? study.worstOfEachSetting() : study.results());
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
