package treeid.phy.bus;

import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.ValueRange;
import treeid.support.SplitMix;

/** A cable of a bus as seen from one end, with its ports settled, and the one-way delays that a trial can give it. */
public record Link(int node, int port, int peer, int peerPort, ValueRange<Time> delays) {
    private static final long MILLIMETRE_FS = new Length(1000).delay().femtos();

    /** The greatest delay, which is the only one in a bus that has been {@linkplain Bus#drawn drawn}. */
    public Time delay() {
        return delays.greatest();
    }

    /** The delay that random bits give it: uniform, in whole millimetres from the shortest length. */
    public long drawDelayFs(long bits) {
        long leastFs = delays.least().femtos();
        int lengths = (int) ((delay().femtos() - leastFs) / MILLIMETRE_FS) + 1;
        return leastFs + MILLIMETRE_FS * SplitMix.below((int) bits, lengths);
    }

    /** A cable that states these ports and these delays. */
    public Cable asCable() {
        Cable cable = Cable.between(new Cable.End(node, port), new Cable.End(peer, peerPort));
        return delays.isExact()
                ? cable.with(Setting.DELAY, delay())
                : cable.with(Setting.LENGTH, ValueRange.of(Length.of(delays.least()), Length.of(delay())));
    }

    /** The same cable from its other end. */
    public Link reversed() {
        return new Link(peer, peerPort, node, port, delays);
    }
}
