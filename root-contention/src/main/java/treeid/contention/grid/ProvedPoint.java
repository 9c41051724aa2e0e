package treeid.contention.grid;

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
import treeid.phy.Length;
import treeid.phy.bus.BusSettings;

/**
 * What was proved of one point of a grid. The start, the method and the states are those of its setting, whatever the coin.
 *
 * @param figures unsolved unless every run that ends elects a root
 * @param bestCoin of its setting and deadline, if that was asked for and the bus has bounds
 * @param states of the model in which both sides of the coin fall, if there is one; empty if the search was cut short
 */
public record ProvedPoint(
        SweepPoint at,
        Map<Property, Optional<Boolean>> properties,
        Figures figures,
        Optional<Figures.BestCoin> bestCoin,
        Optional<BusAnalysis.CableLimit> cableLimit,
        BusSettings.Start start,
        Set<Variation> leftOut,
        ProofMethod method,
        OptionalInt states) {
    public Optional<Boolean> safe() {
        return Proof.all(properties.values().stream());
    }

    /** Whether the bus has a loop, and so elects no root, but behaves as it should. */
    public boolean findsItsLoop() {
        return properties.containsKey(Property.LOOP_FOUND) && safe().orElse(false);
    }

    public double worstMeanNs() {
        return figures.timeNs().max();
    }

    /** The figures of the best coin, if one is. */
    public Optional<Figures> optimum() {
        return bestCoin.flatMap(Figures.BestCoin::best);
    }

    public Optional<Length> safeCable() {
        return cableLimit.flatMap(BusAnalysis.CableLimit::safeUpTo);
    }
}
