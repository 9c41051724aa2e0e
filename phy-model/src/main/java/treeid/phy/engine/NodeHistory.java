package treeid.phy.engine;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import treeid.phy.BrokenRule;
import treeid.phy.PhyState;
import treeid.phy.PortRole;

/** What one node has reported since power-up. A live view: the engine's next step changes it. */
public interface NodeHistory {
    /** Stands for a moment that has not come. */
    long NOT_YET = Long.MAX_VALUE;

    /** Stands for the lack of a port or a node. */
    int NONE = -1;

    PhyState state();

    boolean loop();

    PortRole role(int port);

    /** Whether it has come to S0, and not been reset since. */
    boolean pastTreeIdentify();

    OptionalInt phyId();

    List<Integer> selfIds();

    /** The port with the role of parent, or {@link #NONE}. */
    int parentPort();

    /** The node on the parent port, or {@link #NONE}. */
    int parent();

    /** Whether the parent, if there is one, takes this node for its child. */
    boolean acknowledged();

    /** Entries to R0. */
    int resets();

    /** Entries to T3. */
    int contentions();

    /** The ports on which it has backed off in T3, with bit <i>n</i> for port <i>n</i>. */
    default int contendedPorts() {
        return 0;
    }

    /** The moment of the first entry to T0, or {@link #NOT_YET}. The next three are named in the same way. */
    long firstT0Fs();

    long firstT3Fs();

    long lastT1Fs();

    long lastS0Fs();

    /** See {@link treeid.phy.Phy#brokenRule}. */
    default Optional<BrokenRule> brokenRule() {
        return Optional.empty();
    }
}
