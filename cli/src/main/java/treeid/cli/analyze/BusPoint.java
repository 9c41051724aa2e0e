package treeid.cli.analyze;

import java.util.Map;
import java.util.Optional;
import treeid.cli.shell.Fields;
import treeid.contention.proof.ElectionBounds;
import treeid.phy.Time;

/** A bus's bounds at one p. What was not asked for is NaN. */
record BusPoint(double pFast, ElectionBounds.Range timeNs, double chanceLate, Map<String, ElectionBounds.Range> roots) {
    static BusPoint solve(ElectionBounds bounds, double pFast, Optional<Time> deadline) {
        return new BusPoint(
                pFast,
                bounds.expectedElectionNs(pFast),
                deadline.map(time -> bounds.maxChanceLate(time, pFast)).orElse(Double.NaN),
                bounds.roots(pFast));
    }

    private Fields times() {
        return new Fields()
                .put("p_fast", pFast)
                .put("min_expected_election_ns", timeNs.min())
                .put("max_expected_election_ns", timeNs.max())
                .put("max_p_late", chanceLate);
    }

    Fields json() {
        Fields shares = new Fields();
        roots.forEach((node, range) ->
                shares.put(node, new Fields().put("min", range.min()).put("max", range.max())));
        return times().put("roots", shares);
    }

    Fields csv() {
        Fields row = times();
        roots.forEach((node, range) -> row.put("min_root." + node, range.min()).put("max_root." + node, range.max()));
        return row;
    }
}
