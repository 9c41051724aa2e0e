package treeid.phy.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import treeid.phy.Coin;
import treeid.phy.Length;
import treeid.phy.Phy;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.Tx;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.Engine;

/** Drives one state a tick on port 0, and rests in S0 after the last. */
final class ScriptedPhy implements Phy {
    private final List<Tx> script;
    private PhyState state = PhyState.A0_IDLE;

    private ScriptedPhy(List<Tx> script) {
        this.script = script;
    }

    /** Two nodes on locked clocks, each of which hears the other a tick later. */
    static Engine pair(List<Tx> first, List<Tx> second) {
        BusSettings settings = BusSettings.ideal()
                .with(Setting.CLOCKS, BusSettings.Clocks.LOCKED)
                .with(Setting.SYNC_TICKS, 0)
                .with(Setting.CABLE, Length.parse("1m"));
        return Engine.create(
                Bus.of(Shapes.parse("pair", 0), settings), node -> new ScriptedPhy(node.index() == 0 ? first : second));
    }

    @Override
    public void powerUp(TrialDraws draws) {
        state = PhyState.A0_IDLE;
    }

    @Override
    public long step(long tick, Ports ports) {
        if (tick >= script.size()) {
            state = PhyState.S0_SELF_ID_START;
            return NEVER;
        }
        state = PhyState.T2_PARENT_HANDSHAKE;
        ports.drive(1, script.get((int) tick));
        return tick + 1;
    }

    @Override
    public PhyState state() {
        return state;
    }

    @Override
    public PortRole role(int port) {
        return PortRole.UNDECIDED;
    }

    @Override
    public boolean loop() {
        return false;
    }

    @Override
    public @Nullable Coin lastCoin() {
        return null;
    }

    @Override
    public boolean awaitsOnlyStateTimeout() {
        return false;
    }
}
