package treeid.tree;

import static treeid.phy.PhyState.A0_IDLE;
import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import treeid.phy.ArbitrationStatus;
import treeid.phy.Coin;
import treeid.phy.Explorable;
import treeid.phy.InputException;
import treeid.phy.PhyState;
import treeid.phy.PortRole;
import treeid.phy.Ports;
import treeid.phy.Rx;
import treeid.phy.TrialDraws;
import treeid.phy.bus.NodeSettings;
import treeid.phy.engine.Engine;
import treeid.phy.engine.PhyFactory;

/**
 * The arbitration state machine of an IEEE 1394 cable PHY.
 *
 * <p>Each {@link PhyState.Phase} has a class with every state's entry action and exit test. This class runs them: an
 * edge takes the exit that is due and enters that state, or else stays and does the state's work. The transitions that
 * all states share are here too.
 *
 * <p>The packed state leaves out the {@link Backoff}, whose choices are inputs.
 */
public final class StandardPhy implements Explorable {
    private final PhyRegisters registers;
    private final Backoff backoff;
    private final Goal goal;
    private final boolean initiator;

    /** One that waits in S0. */
    public StandardPhy(NodeSettings node, Backoff backoff) {
        this(node, backoff, Goal.TREE_IDENTIFY);
    }

    public StandardPhy(NodeSettings node, Backoff backoff, Goal goal) {
        registers = new PhyRegisters(node);
        this.backoff = backoff;
        this.goal = goal;
        initiator = node.initiator();
    }

    /** Puts in every node a standard PHY that waits in S0. */
    public static PhyFactory factory(BackoffFactory backoffs) {
        return factory(backoffs, Goal.TREE_IDENTIFY);
    }

    public static PhyFactory factory(BackoffFactory backoffs, Goal goal) {
        return node -> new StandardPhy(node, backoffs.create(node), goal);
    }

    @Override
    public void powerUp(TrialDraws draws) {
        backoff.powerUp(draws.coinSeed());
        registers.forgetTopology();
        registers.fastTicks = draws.fastTicks();
        registers.slowTicks = draws.slowTicks();
        registers.state = A0_IDLE;
        registers.stopTimers();
        if (initiator) registers.timerTick = 0;
        registers.connectionChanges = 0;
        registers.initiatedReset = registers.loop = registers.awaitsOnlyStateTimeout = false;
        registers.coin = null;
        registers.arbitration = null;
        registers.selfIdEnabled = goal == Goal.SELF_IDENTIFY;
    }

    @Override
    public long step(long tick, Ports ports) {
        boolean replugged = takeConnectionChange(tick, ports);
        PhyState next = replugged ? R0_RESET_START : exit(tick, ports);
        if (next == T3_ROOT_CONTENTION) contend(tick, ports);
        else if (next != null) enter(next, tick, ports);
        else stay(tick, ports);
        if (replugged) registers.initiatedReset = true;
        return lookAhead(tick, next != null, ports);
    }

    /** Cables that come or go before the first edge are simply how the node was powered up. */
    private boolean takeConnectionChange(long tick, Ports ports) {
        if (ports.connectionChanges() == registers.connectionChanges) return false;
        registers.connectionChanges = ports.connectionChanges();
        return tick > 0;
    }

    /** The transition that the lines and the timers call for, if any. It changes nothing. */
    private @Nullable PhyState exit(long tick, Ports ports) {
        PhyState.Phase phase = registers.state.phase();
        if (phase != PhyState.Phase.RESET && ports.sensing(Rx.BUS_RESET) != 0) return R0_RESET_START;
        if (registers.arbitration != null && longResetDue(registers.arbitration)) return R0_RESET_START;
        PhyState next = switch (phase) {
            case RESET -> ResetPhase.exit(registers, tick, ports);
            case TREE_IDENTIFY -> TreeIdentifyPhase.exit(registers, tick, ports);
            case SELF_IDENTIFY -> SelfIdentifyPhase.exit(registers, tick, ports);
            case ARBITRATION -> ArbitrationPhase.exit(registers, tick, ports);
        };
        return next == null && tick >= registers.maxArbStateTick ? R0_RESET_START : next;
    }

    /** IBR waits for the end of a packet, and of a reset that is under way. */
    private boolean longResetDue(ArbitrationRegisters bus) {
        PhyState state = registers.state;
        return bus.ibr
                && state.phase() != PhyState.Phase.RESET
                && state != PhyState.RX_RECEIVE
                && state != PhyState.TX_TRANSMIT;
    }

    /** The entry action still sees the old state in the registers. */
    private void enter(PhyState next, long tick, Ports ports) {
        registers.stopTimers();
        switch (next.phase()) {
            case RESET -> ResetPhase.enter(next, registers, tick, ports);
            case TREE_IDENTIFY -> TreeIdentifyPhase.enter(next, registers, tick, ports);
            case SELF_IDENTIFY -> SelfIdentifyPhase.enter(next, registers, tick, ports);
            case ARBITRATION -> ArbitrationPhase.enter(next, registers, tick, ports);
        }
        registers.state = next;
    }

    /** Enters T3. The rule is asked before anything changes, so that it may save the trial. */
    private void contend(long tick, Ports ports) {
        Coin coin = backoff.toss();
        int waitTicks = backoff.waitTicks(coin, registers.fastTicks, registers.slowTicks);
        if (waitTicks < 1) throw waitTooShort(waitTicks);
        registers.stopTimers();
        TreeIdentifyPhase.enterT3(registers, tick, ports, coin, waitTicks);
        registers.state = T3_ROOT_CONTENTION;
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

    /** A needless yes costs one step. That matters only in tree identify, where sweeps spend their time. */
    private boolean hasWork(Ports ports) {
        return registers.state.phase() == PhyState.Phase.TREE_IDENTIFY
                ? TreeIdentifyPhase.hasWork(registers, ports)
                : registers.selfIdEnabled && registers.state.phase() != PhyState.Phase.RESET;
    }

    /** Whether it goes on through self-ID in this trial. */
    boolean selfIdEnabled() {
        return registers.selfIdEnabled;
    }

    /** Lets an engine's standard PHYs go on through self-ID in this trial, though their goal was to wait in S0. */
    static void enableSelfId(Engine engine) {
        for (int node = 0; node < engine.bus().size(); node++) {
            engine.wake(node);
            if (engine.phy(node) instanceof StandardPhy phy) phy.registers.selfIdEnabled = true;
        }
    }

    /** Lets it arbitrate in this trial. */
    void enableArbitration() {
        registers.arbitration = new ArbitrationRegisters(registers.node);
    }

    /** What its link layer reads and writes, once it arbitrates. */
    ArbitrationRegisters linkRegisters() {
        return Objects.requireNonNull(registers.arbitration);
    }

    /** Whether the root hold-off bit was set when tree identify last began. */
    boolean heldOff() {
        return registers.arbitration == null ? registers.node.forceRoot() : registers.arbitration.heldOff;
    }

    @Override
    public Optional<ArbitrationStatus> arbitration() {
        ArbitrationRegisters bus = registers.arbitration;
        return bus == null
                ? Optional.empty()
                : Optional.of(new ArbitrationStatus(bus.gapCount, bus.rootHoldOff, bus.gap));
    }

    /** In T3, the tick at which its wait ends. */
    long waitEndTick() {
        return registers.timerTick;
    }

    @Override
    public void pack(long tick, LongConsumer words) {
        registers.pack(tick, words);
    }

    @Override
    public void unpack(long tick, LongSupplier words) {
        registers.unpack(tick, words);
    }

    @Override
    public void forgetUnused() {
        if (!registers.selfIdEnabled) registers.initiatedReset = false;
        if (registers.state != T3_ROOT_CONTENTION) registers.coin = null;
    }

    /** Self-ID goes by the ports' numbers. */
    @Override
    public boolean swapPorts(int one, int other) {
        if (registers.selfIdEnabled) return false;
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
        if ((registers.childMask & (1 << port)) != 0) return PortRole.CHILD;
        boolean parent = (registers.parentMask & (1 << port)) != 0 && registers.state != T3_ROOT_CONTENTION;
        return parent ? PortRole.PARENT : PortRole.UNDECIDED;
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
    public boolean selfContained() {
        return backoff.selfContained();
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
