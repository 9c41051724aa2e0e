package treeid.contention;

import java.util.List;
import java.util.Map;
import treeid.phy.Coin;
import treeid.phy.internal.SplitMix;
import treeid.tree.Backoff;
import treeid.tree.BackoffFactory;

/** Back-off rules for {@code StandardPhy.factory}. */
public final class Coins {
    private Coins() {}

    /** Each node follows {@linkplain Backoff#of its own rule}: by default, the short wait with its chance {@code p_fast}. */
    public static BackoffFactory biased() {
        return Backoff::of;
    }

    /** The named nodes first throw the given coins; all other throws are those of {@link #biased}. */
    public static BackoffFactory scripted(Map<String, List<Coin>> firstThrows) {
        Map<String, List<Coin>> scripts = Map.copyOf(firstThrows);
        return node -> Backoff.staged(scripts.getOrDefault(node.name(), List.of()), Backoff.of(node));
    }

    /** How many of the 2^32 values of a draw give the short wait. */
    public static long threshold(double pFast) {
        return SplitMix.threshold(pFast);
    }
}
