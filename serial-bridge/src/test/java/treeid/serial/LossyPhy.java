package treeid.serial;

import treeid.phy.Lines;
import treeid.phy.ManualPorts;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.serial.protocol.ReportedPhy;
import treeid.serial.protocol.Status;

/** A sound PHY that misses one kind of change for good, if that comes in a state at the very tick of something else. */
final class LossyPhy extends ReportedPhy {
    /** What else happens at that tick. */
    enum With {
        /** A timer ends, or a step follows the last. */
        OWN_STEP,
        /** Another port hears a notify. */
        ASKING,
        /** Another port hears a child let go. */
        LETTING_GO
    }

    private final Phy phy;
    private final Tx lost;
    private final PhyState state;
    private final With with;
    private ManualPorts inner;
    private Lines heard = Lines.IDLE;
    private long wakeTick;

    LossyPhy(Phy phy, Tx lost, PhyState state, With with) {
        this.phy = phy;
        this.lost = lost;
        this.state = state;
        this.with = with;
    }

    @Override
    public void powerUp(TrialDraws draws) {
        phy.powerUp(draws);
    }

    @Override
    public long step(long tick, Ports ports) {
        if (inner == null) inner = new ManualPorts(ports.connected());
        Lines now = Lines.heardAt(ports);
        int changed = now.differing(heard);
        boolean coincides = phy.state() == state
                && (with == With.OWN_STEP
                        ? tick == wakeTick
                        : (changed & now.having(with == With.ASKING ? Tx.PARENT_NOTIFY : Tx.IDLE)) != 0);
        PortSets.each(coincides ? changed & ~now.having(lost) : changed)
                .forEach(port -> inner.feed(port, now.at(port)));
        heard = now;
        wakeTick = phy.step(tick, inner);
        show(Status.of(phy, inner, wakeTick), ports);
        busy = wakeTick != NEVER && !phy.awaitsOnlyStateTimeout();
        return wakeTick;
    }
}
