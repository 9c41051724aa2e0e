package treeid.phy;

/** One node's random values for a trial. Valid only during {@link Phy#powerUp}. */
public interface TrialDraws {
    /** This chip's ROOT_CONTEND_FAST. */
    int fastTicks();

    /** This chip's ROOT_CONTEND_SLOW. */
    int slowTicks();

    /** The seed of this node's own stream of coins. */
    long coinSeed();

    /** Whether the node enters R0 at its first edge, without waiting to sense a reset. */
    boolean initiator();
}
