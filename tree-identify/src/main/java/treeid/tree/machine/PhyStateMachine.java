package treeid.tree.machine;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.Explorable;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.support.InputException;

/**
 * The arbitration state machine of an IEEE 1394 cable PHY.
 *
 * <p>Each {@link PhyState.Phase} has a class with every state's entry action and exit test. This class runs them: an
 * edge takes the exit that is due and enters that state, or else stays and does the state's work. The transitions that
 * all states share are here too. A comment such as {@code T2:T3} names an arrow of the manual's state diagram.
 *
 * <p>The throws of root contention are inputs, and no part of the packed state.
 */
public abstract class PhyStateMachine implements Explorable {
    private final PhyRegisters registers;

    protected PhyStateMachine(NodeSettings node) {
        registers = new PhyRegisters(node);
    }

    /** Called on every entry to T3, before the edge has changed anything, so that the caller may save the trial. */
    protected abstract Coin toss();

    /** The wait that goes with the coin just tossed, given the chip's own two waits. */
    protected abstract int waitTicks(Coin coin, int fastTicks, int slowTicks);

    /** After power-up the PHY waits in S0, which is all that an election's figures need, until {@link #enableSelfId}. */
    @Override
    public void powerUp(TrialDraws draws) {
        registers.powerUp(draws);
    }

    /** Lets it go on through self-ID and arbitration in this trial. */
    public final void enableSelfId() {
        registers.selfIdEnabled = true;
    }

    @Override
    public long step(long tick, Ports ports) {
        boolean replugged = takeConnectionChange(tick, ports);
        PhyState next = replugged ? R0_RESET_START : exit(tick, ports); // All:R0
        if (next == T3_ROOT_CONTENTION) throwCoin();
        if (next != null) enter(next, tick, ports);
        else stay(tick, ports);
        if (replugged) registers.initiatedReset = true;
        return lookAhead(tick, next != null, ports);
    }

    /** Whether a change of cables calls for a long reset now. Cables that come or go before the first edge are simply how the node was powered up. */
    private boolean takeConnectionChange(long tick, Ports ports) {
        if (ports.connectionChanges() == registers.connectionChanges) return false;
        registers.connectionChanges = ports.connectionChanges();
        return tick > 0 && ConnectionChange.take(registers, ports);
    }

    /** The transition that the lines and the timers call for, if any. It changes nothing. */
    private @Nullable PhyState exit(long tick, Ports ports) {
        PhyState.Phase phase = registers.state.phase();
        if (phase != PhyState.Phase.RESET && ResetPhase.isDue(registers, tick, ports)) return R0_RESET_START; // All:R0
        // Sweeps spend their time in the first two phases, and a switch on an enum costs more than these tests.
        PhyState next;
        if (phase == PhyState.Phase.TREE_IDENTIFY) next = TreeIdentifyPhase.exit(registers, tick, ports);
        else if (phase == PhyState.Phase.RESET) next = ResetPhase.exit(registers, tick, ports);
        else if (phase == PhyState.Phase.SELF_IDENTIFY) next = SelfIdentifyPhase.exit(registers, tick, ports);
        else next = ArbitrationPhase.exit(registers, tick, ports);
        return next == null && tick >= registers.maxArbStateTick ? R0_RESET_START : next; // All:R0
    }

    /** The entry action still sees the old state in the registers. */
    private void enter(PhyState next, long tick, Ports ports) {
        registers.stopTimers();
        PhyState.Phase phase = next.phase();
        if (phase == PhyState.Phase.TREE_IDENTIFY) TreeIdentifyPhase.enter(next, registers, tick, ports);
        else if (phase == PhyState.Phase.RESET) ResetPhase.enter(next, registers, tick, ports);
        else if (phase == PhyState.Phase.SELF_IDENTIFY) SelfIdentifyPhase.enter(next, registers, tick, ports);
        else ArbitrationPhase.enter(next, registers, tick, ports);
        registers.state = next;
    }

    private void throwCoin() {
        Coin coin = toss();
        int waitTicks = waitTicks(coin, registers.fastTicks, registers.slowTicks);
        if (waitTicks < 1) throw waitTooShort(waitTicks);
        registers.coin = coin;
        registers.thrownWaitTicks = waitTicks;
    }

    private InputException waitTooShort(int waitTicks) {
        return new InputException("the back-off rule of " + registers.node.name() + " chose a wait of " + waitTicks
                + " ticks; waitTicks must return at least 1");
    }

    private void stay(long tick, Ports ports) {
        switch (registers.state.phase()) {
            case RESET -> {}
            case TREE_IDENTIFY -> TreeIdentifyPhase.stay(registers, tick, ports);
            case SELF_IDENTIFY -> SelfIdentifyPhase.stay(registers, tick, ports);
            case ARBITRATION -> ArbitrationPhase.stay(registers, tick, ports);
        }
    }

    /**
     * The next edge at which the PHY would act if no input changed. That is the very next one if a new state has work to
     * do, or if an exit is now due: the state is new, or a port senses its own new drive. Otherwise a timer decides.
     */
    private long lookAhead(long tick, boolean entered, Ports ports) {
        boolean changed = entered || ports.outputChanged();
        if (changed && ((entered && hasWork(ports)) || exit(tick + 1, ports) != null)) {
            registers.awaitsOnlyStateTimeout = false;
            return tick + 1;
        }
        long timerTick =
                Math.min(registers.timerEnded(tick) ? NEVER : registers.timerTick, registers.configTimeoutTick);
        registers.awaitsOnlyStateTimeout = timerTick == NEVER && registers.maxArbStateTick != NEVER;
        return Math.min(timerTick, registers.maxArbStateTick);
    }

    /** Whether a state that was just entered must be run again. A needless yes costs one step, which matters only in tree identify, where sweeps spend their time. */
    private boolean hasWork(Ports ports) {
        return registers.state.phase() == PhyState.Phase.TREE_IDENTIFY
                ? TreeIdentifyPhase.hasWork(registers, ports)
                : registers.selfIdEnabled && registers.state.phase() != PhyState.Phase.RESET;
    }

    /** How many times RESET_DETECT it would now wait, after a cable is plugged in, for a reset from the far end. */
    public final int resetDetects() {
        return ConnectionChange.resetDetects(registers);
    }

    /** Says of a cable that is being plugged in that the peer's wait ends first, so that this PHY is still in its own. */
    public final void awaitPeer(int port) {
        registers.peerFirstMask |= 1 << port;
    }

    /** What its link layer reads and writes. */
    PhyRegisters linkRegisters() {
        return registers;
    }

    /** Whether the root hold-off bit was set when tree identify last began. */
    public final boolean wasForcedRoot() {
        return registers.rootHoldOffAtT0;
    }

    @Override
    public Optional<ArbitrationStatus> arbitration() {
        if (!registers.selfIdEnabled) return Optional.empty();
        return Optional.of(new ArbitrationStatus(registers.gapCount, registers.rootHoldOff, registers.gap));
    }

    /** In T3, the tick at which its wait ends. */
    public final long waitEndTick() {
        return registers.timerTick;
    }

    @Override
    public void pack(long tick, LongConsumer words) {
        RegisterPacking.pack(registers, tick, words);
    }

    @Override
    public void unpack(long tick, LongSupplier words) {
        RegisterPacking.unpack(registers, tick, words);
    }

    @Override
    public void forgetUnused() {
        registers.initiatedReset = false;
        if (registers.state != T3_ROOT_CONTENTION) registers.coin = null;
    }

    @Override
    public boolean swapPorts(int one, int other) {
        registers.childMask = swapped(registers.childMask, one, other);
        registers.parentMask = swapped(registers.parentMask, one, other);
        return true;
    }

    private static int swapped(int ports, int one, int other) {
        boolean differ = (ports >>> one & 1) != (ports >>> other & 1);
        return differ ? ports ^ (1 << one | 1 << other) : ports;
    }

    @Override
    public PhyState state() {
        return registers.state;
    }

    @Override
    public PortRole role(int port) {
        return PortRole.of(port, registers.childMask, registers.state == T3_ROOT_CONTENTION ? 0 : registers.parentMask);
    }

    @Override
    public boolean loop() {
        return registers.loop;
    }

    @Override
    public @Nullable Coin lastCoin() {
        return registers.coin;
    }

    @Override
    public boolean idleAtPowerUp() {
        return registers.timerTick == NEVER && !registers.selfIdEnabled;
    }

    /** R0 ignores the lines. So does T3 during its wait, but for a reset, which takes a 1 from the peer. */
    @Override
    public Sensitivity sensitivity() {
        if (registers.state == R0_RESET_START) return Sensitivity.NONE;
        return registers.state == T3_ROOT_CONTENTION ? Sensitivity.LOGIC_ONE : Sensitivity.ANY_CHANGE;
    }

    @Override
    public OptionalInt phyId() {
        return registers.ownPackets > 0 ? OptionalInt.of(registers.phyId) : OptionalInt.empty();
    }

    @Override
    public List<Integer> selfIds() {
        return List.copyOf(registers.selfIds);
    }

    @Override
    public void clearLoop() {
        registers.loop = false;
    }

    @Override
    public boolean awaitsOnlyStateTimeout() {
        return registers.awaitsOnlyStateTimeout;
    }
}
