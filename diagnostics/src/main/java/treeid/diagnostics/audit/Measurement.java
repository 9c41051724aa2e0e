package treeid.diagnostics.audit;

import java.util.Map;
import java.util.Optional;
import treeid.phy.Coin;
import treeid.phy.Edition;
import treeid.support.Interval;

/**
 * One end's waits and coin.
 *
 * @param editionGiven false if the edition is the one that the waits fit better
 * @param throwCount the throws that the chance rests on
 */
public record Measurement(
        Edition edition, boolean editionGiven, long throwCount, Optional<Interval> fastChance, Map<Coin, Wait> waits) {
    /** Each of the waits lay between {@code lowPs} and {@code highPs}, which allow for the sampling. */
    public record Wait(long count, long meanPs, long lowPs, long highPs) {}

    public Optional<Wait> waitOf(Coin coin) {
        return Optional.ofNullable(waits.get(coin));
    }

    /** The coin that this end's wait of some length stands for. */
    public Coin coin(long waitPs) {
        return Findings.coin(edition, waitPs);
    }
}
