package treeid.contention.proof;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import treeid.phy.Coin;

/**
 * A run of the emulator that breaks a property: the analysed bus with these initiators, coins and seed.
 *
 * @param initiators empty for the bus's own
 * @param pFast present if the failure needs this chance
 */
public record Staging(List<String> initiators, Map<String, List<Coin>> coins, OptionalDouble pFast, long seed) {}
