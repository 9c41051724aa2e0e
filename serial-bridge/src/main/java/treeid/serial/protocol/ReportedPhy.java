package treeid.serial.protocol;

import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;

/** A PHY that runs elsewhere, or ran earlier, and is known by its latest status. */
public abstract class ReportedPhy implements Phy {
    private Status status = Status.atPowerUp(0);

    /** Whether it awaits anything but the state time-out. */
    protected boolean busy;

    public final Status status() {
        return status;
    }

    /** When the status came about, if that was before it could be shown; else {@link #NEVER}. */
    protected long statusTick() {
        return NEVER;
    }

    protected final void forget() {
        status = Status.atPowerUp(0);
    }

    protected final void show(Status latest, Ports ports) {
        status = latest;
        latest.drive(ports);
    }

    @Override
    public final PhyState state() {
        return status.state();
    }

    @Override
    public final PortRole role(int port) {
        return status.role(port);
    }

    @Override
    public final boolean loop() {
        return status.loop();
    }

    @Override
    public final @Nullable Coin lastCoin() {
        return status.coin();
    }

    @Override
    public final boolean awaitsOnlyStateTimeout() {
        return !busy;
    }
}
