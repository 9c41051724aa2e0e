package treeid.contention.grid;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import treeid.contention.analysis.Figures;
import treeid.contention.proof.BusAnalysis;
import treeid.contention.proof.Proof;
import treeid.contention.proof.ProofMethod;
import treeid.contention.proof.Property;
import treeid.contention.proof.Variation;
import treeid.contention.sweep.SweepPoint;
import treeid.phy.bus.BusSettings;

/**
 * What was proved of one bus and setting of a grid, at each of its coins and deadlines.
 *
 * @param states of the model in which both sides of the coin fall, if there is one; empty if the search was cut short
 * @param bestCoins one for each deadline, if they were asked for and the bus has bounds
 * @param undecided the limits and doubts that were met
 */
public record ProvedSetting(
        List<Point> points,
        BusSettings.Start start,
        Set<Variation> leftOut,
        ProofMethod method,
        OptionalInt states,
        List<Figures.BestCoin> bestCoins,
        List<String> undecided) {
    /** The figures are unsolved unless every run that ends elects a root. */
    public record Point(
            SweepPoint at,
            Map<Property, Optional<Boolean>> properties,
            Figures figures,
            Optional<BusAnalysis.CableLimit> cableLimit) {
        public Optional<Boolean> safe() {
            return Proof.all(properties.values().stream());
        }

        /** Whether the bus has a loop, and so elects no root, but behaves as it should. */
        public boolean findsItsLoop() {
            return properties.containsKey(Property.LOOP_FOUND) && safe().orElse(false);
        }
    }

    public SweepPoint first() {
        return points.get(0).at();
    }
}
