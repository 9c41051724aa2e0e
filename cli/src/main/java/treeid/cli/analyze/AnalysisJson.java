package treeid.cli.analyze;

import java.util.List;
import treeid.cli.shell.Fields;
import treeid.contention.analysis.Timing;
import treeid.phy.Length;
import treeid.phy.internal.Words;

/** An answer for scripts. */
final class AnalysisJson {
    private AnalysisJson() {}

    static Fields of(AnalysisResult result) {
        AnalysisRequest request = result.request();
        Timing timing = request.timing();
        Fields json = Fields.document()
                .put("model", Words.word(request.detail()))
                .put("fast_min_ns", timing.fast().min())
                .put("fast_max_ns", timing.fast().max())
                .put("slow_min_ns", timing.slow().min())
                .put("slow_max_ns", timing.slow().max())
                .put("delay_ns", timing.delay())
                .put("deadline_ns", request.deadline())
                .put("safe", result.model().safety())
                .put("states", result.model().states())
                .putEach("points", result.rows(), Row::fields)
                .put(
                        "best_p_fast",
                        result.optimum().map(optimum -> optimum.best().pFast()))
                .put("optimum", result.optimum().map(optimum -> optimum.best().fields()))
                .put("max_safe_delay_ns", result.longestSafe().map(Timing::delay))
                .put(
                        "max_safe_cable_m",
                        result.longestSafe().flatMap(Timing::cable).map(Length::metres));
        List<Fields> story = result.model().counterexample().stream()
                .map(event -> new Fields().put("time_ns", event.time()).put("event", event.text()))
                .toList();
        return json.put("counterexample", story.isEmpty() ? null : story)
                .put("notes", request.notes())
                .put("warnings", result.warnings());
    }
}
