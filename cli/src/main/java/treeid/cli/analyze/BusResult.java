package treeid.cli.analyze;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Fields;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.contention.analysis.LimitException;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Counterexample;
import treeid.contention.proof.ElectionBounds;
import treeid.contention.proof.Proof;
import treeid.contention.proof.Property;
import treeid.contention.proof.Start;
import treeid.phy.Length;
import treeid.phy.internal.Words;

/**
 * What the analysis of a bus found.
 *
 * @param undecided the limits that were met, each with advice
 */
record BusResult(
        BusRequest request,
        Start start,
        Optional<Proof> proof,
        List<BusPoint> points,
        Optional<BusPoint> best,
        Optional<BusPoint> fair,
        Optional<BusAnalysis.CableLimit> cableLimit,
        List<String> warnings,
        List<String> undecided) {
    static BusResult of(BusRequest request, Terminal terminal) {
        BusAnalysis analysis = BusAnalysis.of(request.bus())
                .pFasts(request.pFasts())
                .maxStates(request.maxStates())
                .progress(states -> terminal.status("exploring: " + Words.count(states, "state")));
        request.start().ifPresent(analysis::start);
        List<String> warnings = new ArrayList<>(request.source().warnings());
        List<String> undecided = new ArrayList<>();
        List<BusPoint> points = new ArrayList<>();
        Optional<Proof> proof = Optional.empty();
        Optional<BusPoint> best = Optional.empty();
        Optional<BusPoint> fair = Optional.empty();
        try (Progress progress = new Progress(terminal)) {
            proof = Optional.of(analysis.prove());
            if (proof.get().safe().isEmpty())
                undecided.add("the bus has over " + Words.count(request.maxStates(), "state")
                        + ", and those found show no failure; raise " + AnalysisRequest.MAX_STATES
                        + ", or ask less with --start together, --waits nominal or --clocks locked");
            ElectionBounds bounds = proof.get().bounds().orElse(null);
            if (bounds != null) {
                for (double pFast : request.pFasts()) {
                    points.add(BusPoint.solve(bounds, pFast, request.deadline()));
                    progress.show((double) points.size() / request.pFasts().size());
                }
                if (request.optimize()) {
                    OptionalDouble optimum =
                            request.deadline().map(bounds::bestPFast).orElseGet(bounds::bestPFast);
                    best = optimum.stream()
                            .mapToObj(pFast -> BusPoint.solve(bounds, pFast, request.deadline()))
                            .findFirst();
                    fair = Optional.of(BusPoint.solve(bounds, 0.5, request.deadline()));
                }
                warnings.addAll(proof.get().warnings());
            }
        } catch (LimitException e) {
            undecided.add(String.valueOf(e.getMessage()));
        }
        Optional<BusAnalysis.CableLimit> cableLimit =
                request.maxDelay() ? Optional.of(analysis.longestSafeCable()) : Optional.empty();
        if (cableLimit
                .filter(limit -> limit.endedBy() == BusAnalysis.CableLimit.End.UNDECIDED)
                .isPresent()) undecided.add("the longest safe cable needs a larger model than the limits allow");
        terminal.clearStatus();
        return new BusResult(request, analysis.start(), proof, points, best, fair, cableLimit, warnings, undecided);
    }

    Optional<Boolean> safe() {
        return proof.flatMap(Proof::safe);
    }

    Optional<Counterexample> counterexample() {
        return proof.flatMap(Proof::counterexample);
    }

    Optional<String> runCommand() {
        return counterexample().flatMap(Counterexample::staging).map(request::runCommand);
    }

    Exit exit() {
        if (!safe().orElse(true)) return Exit.NO;
        return undecided.isEmpty() ? Exit.SUCCESS : Exit.UNDECIDED;
    }

    Fields json() {
        Optional<List<Fields>> story = counterexample()
                .map(found -> found.story().stream()
                        .map(event -> new Fields().put("time_ns", event.time()).put("event", event.text()))
                        .toList());
        return Fields.document()
                .put("bus", request.source().label())
                .put("start", Words.word(start))
                .put("clocks", Words.word(request.bus().settings().clocks()))
                .put("waits", Words.word(request.bus().settings().waits()))
                .put("deadline_ns", request.deadline())
                .put("safe", safe())
                .putEach(
                        "properties",
                        List.copyOf(verdicts().entrySet()),
                        verdict -> new Fields()
                                .put("name", verdict.getKey().label())
                                .put("holds", verdict.getValue()))
                .put("states", proof.filter(Proof::complete).map(Proof::states))
                .put("counterexample", story)
                .put("run", runCommand())
                .putEach("points", points, BusPoint::json)
                .put("best_p_fast", best.map(BusPoint::pFast))
                .put("optimum", best.map(BusPoint::json))
                .put(
                        "max_safe_cable_m",
                        cableLimit.flatMap(BusAnalysis.CableLimit::safeUpTo).map(Length::metres))
                .put(
                        "max_safe_delay_ns",
                        cableLimit.flatMap(BusAnalysis.CableLimit::safeUpTo).map(Length::delay))
                .put("undecided", undecided)
                .put("warnings", warnings);
    }

    Map<Property, Optional<Boolean>> verdicts() {
        return proof.map(Proof::properties).orElseGet(() -> {
            Map<Property, Optional<Boolean>> open = new EnumMap<>(Property.class);
            Property.of(request.bus()).forEach(property -> open.put(property, Optional.empty()));
            return open;
        });
    }
}
