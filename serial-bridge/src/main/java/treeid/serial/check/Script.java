package treeid.serial.check;

import static treeid.phy.PhyState.R0_RESET_START;
import static treeid.phy.PhyState.R1_RESET_WAIT;
import static treeid.phy.PhyState.S0_SELF_ID_START;
import static treeid.phy.PhyState.T0_TREE_ID_START;
import static treeid.phy.PhyState.T1_CHILD_HANDSHAKE;
import static treeid.phy.PhyState.T2_PARENT_HANDSHAKE;
import static treeid.phy.PhyState.T3_ROOT_CONTENTION;
import static treeid.phy.Tx.BUS_RESET;
import static treeid.phy.Tx.CHILD_NOTIFY;
import static treeid.phy.Tx.IDLE;
import static treeid.phy.Tx.PARENT_NOTIFY;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import treeid.phy.Edition;
import treeid.phy.PhyState;
import treeid.phy.PortSets;
import treeid.phy.Tx;
import treeid.serial.monitor.Limits;
import treeid.serial.protocol.GivenTimers;
import treeid.serial.protocol.PowerUp;

/**
 * Writes one episode. A {@link CoverageGoal} fixes what it needs, and all else is drawn: the connected ports, the parent, who
 * resets, in which order and how soon the peers answer, and whether another election comes first.
 */
final class Script {
    /** Longer than any legal reaction, so that a PHY that moves when it should not is seen to. */
    private static final int PAUSE_TICKS = 24;

    static final int OUTLASTS_A_WAIT_TICKS = 120;

    /** Every episode with a prelude costs twice the time. */
    private static final double PRELUDE_CHANCE = 0.25;

    /** The states after R1 that {@link #reach} can bring a rig to. */
    static final List<PhyState> DEPTHS =
            List.of(T0_TREE_ID_START, T1_CHILD_HANDSHAKE, T2_PARENT_HANDSHAKE, T3_ROOT_CONTENTION, S0_SELF_ID_START);

    private final RandomGenerator random;
    private final Edition edition;
    private final int allPorts;
    private final List<EpisodeStep> steps = new ArrayList<>();
    private GivenTimers timers;
    private double pFast = 0.5;
    private boolean forceRoot;
    private int connected;

    /** As a set; empty if the rig is to be root. */
    private int parent;

    private boolean fits = true;

    Script(RandomGenerator random, int portCount, Edition edition) {
        this.random = random;
        this.edition = edition;
        allPorts = (1 << portCount) - 1;
        timers = GivenTimers.nominal(edition);
    }

    List<EpisodeStep> steps() {
        return List.copyOf(steps);
    }

    /** Whether the rig has as many ports as the episode needs. */
    boolean fits() {
        return fits;
    }

    boolean setsForceRoot() {
        return EpisodeStep.powerUps(steps).anyMatch(PowerUp::forceRoot);
    }

    int connected() {
        return connected;
    }

    int parent() {
        return parent;
    }

    int children() {
        return connected & ~parent;
    }

    /** One port of a set, as a set. */
    int anyOf(int ports) {
        int[] all = PortSets.each(ports).toArray();
        return all.length == 0 ? 0 : 1 << all[random.nextInt(all.length)];
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    // Before power-up

    /** Connects some ports, with the given ones among them. Few are likelier than many, since they are quicker. */
    Script ports(int wanted, int least) {
        connected =
                wanted | (random.nextInt(4) == 0 ? allPorts : random.nextBoolean() ? random.nextInt() & allPorts : 0);
        fits &= least <= Integer.bitCount(allPorts);
        while (fits && Integer.bitCount(connected) < least) connected |= anyOf(allPorts & ~connected);
        return exactly(connected);
    }

    Script ports(int least) {
        return ports(0, least);
    }

    /** For a long episode: so many ports, and mostly the lowest, whose frames are short. */
    Script fewPorts(int count) {
        int among = random.nextInt(3) == 0 ? allPorts : allPorts & 0b1111;
        connected = 0;
        while (Integer.bitCount(connected) < count) connected |= anyOf(among & ~connected);
        return exactly(connected);
    }

    Script exactly(int ports) {
        connected = ports;
        parent = anyOf(connected);
        return this;
    }

    Script allPorts(int least) {
        fits &= least <= Integer.bitCount(allPorts);
        return exactly(allPorts);
    }

    Script leaf() {
        return exactly(anyOf(allPorts));
    }

    Script parent(int port) {
        parent = port;
        return this;
    }

    Script child(int port) {
        return parent(anyOf(connected & ~port));
    }

    Script root() {
        return parent(0);
    }

    Script forceRoot(boolean set) {
        forceRoot = set;
        return this;
    }

    Script timers(UnaryOperator<GivenTimers> change) {
        timers = change.apply(timers);
        return this;
    }

    Script pFast(double chance) {
        pFast = chance;
        return this;
    }

    // Steps

    Script powerUp(boolean initiator) {
        PowerUp start = new PowerUp(connected, edition, initiator, forceRoot, timers, pFast, random.nextLong());
        steps.add(new EpisodeStep.Start(start));
        return this;
    }

    Script feed(int ports, Tx drive) {
        if (ports != 0) steps.add(new EpisodeStep.Feed(ports, drive));
        return this;
    }

    Script fromParent(Tx drive) {
        return feed(parent, drive);
    }

    Script pass(long ticks) {
        if (ticks > 0) steps.add(new EpisodeStep.Wait(ticks));
        return this;
    }

    Script pause() {
        return pass(between(PAUSE_TICKS, 3 * PAUSE_TICKS));
    }

    /** At once, within a reaction, or late. */
    Script delay() {
        return random.nextInt(3) == 0 ? pause() : pass(random.nextBoolean() ? 0 : between(1, Limits.REACTION_TICKS));
    }

    Script await(PhyState state) {
        steps.add(new EpisodeStep.Await(state));
        return this;
    }

    Script then(Consumer<Script> more) {
        more.accept(this);
        return this;
    }

    // The peers' side of an election

    /** Powers the rig up and brings it to R0, sometimes through a part of another election. */
    Script start() {
        boolean initiator = random.nextBoolean();
        powerUp(initiator);
        if (initiator) await(R0_RESET_START);
        else pause().reset(anyOf(connected));
        if (random.nextDouble() >= PRELUDE_CHANCE) return this;
        int planned = parent;
        return anyRoles().reach(oneOf(DEPTHS)).pause().reset(anyOf(connected)).parent(planned);
    }

    /** Draws another parent, or none. */
    Script anyRoles() {
        return parent(random.nextInt(4) == 0 ? 0 : anyOf(connected & ~parent));
    }

    /** The peers let go once the rig has joined in. */
    Script reset(int ports) {
        return feed(ports, BUS_RESET).await(R0_RESET_START).feed(connected, IDLE);
    }

    /** From R0 to a state, and then to rest there. A root has no T3, and no T2 to rest in. */
    Script reach(PhyState state) {
        if (state == R1_RESET_WAIT) return await(state);
        if (state == T0_TREE_ID_START)
            return await(R1_RESET_WAIT).pause().feed(children() & ~anyOf(children()), PARENT_NOTIFY);
        ask();
        if (state == T1_CHILD_HANDSHAKE) return this;
        letGo();
        if (parent == 0) return await(S0_SELF_ID_START);
        if (state == T2_PARENT_HANDSHAKE) return this;
        return state == T3_ROOT_CONTENTION ? clash() : accept();
    }

    /** From R0 to T1. Children ask before the reset's end or after it. The last two of a root ask together. */
    private Script ask() {
        int last = anyOf(children());
        if (parent == 0) last |= anyOf(children() & ~last);
        boolean early = random.nextInt(3) == 0 || (parent == 0 && Integer.bitCount(connected) == 1);
        if (early) feed(children(), PARENT_NOTIFY).await(R1_RESET_WAIT);
        else if (children() != 0)
            await(R1_RESET_WAIT).feed(children() & ~last, PARENT_NOTIFY).delay().feed(last, PARENT_NOTIFY);
        return await(T1_CHILD_HANDSHAKE);
    }

    /** The children all ask at once, and the rig answers. */
    Script childrenAsk() {
        return feed(children(), PARENT_NOTIFY).await(T1_CHILD_HANDSHAKE);
    }

    /** The children end their notify. */
    Script letGo() {
        return children() == 0 ? this : delay().feed(children(), IDLE).pass(parent == 0 ? 0 : 1);
    }

    /** The parent answers. */
    Script accept() {
        return delay().fromParent(CHILD_NOTIFY).await(S0_SELF_ID_START);
    }

    /** The parent asks too, and backs off when the rig has. */
    Script clash() {
        return fromParent(PARENT_NOTIFY).await(T3_ROOT_CONTENTION).fromParent(IDLE);
    }

    /** In T3, the parent drives what fits neither exit, so that the rig rests there. */
    Script stall() {
        return fromParent(CHILD_NOTIFY);
    }

    /** Rounds that end with the rig asking again. */
    Script rounds(int count) {
        for (int round = 0; round < count; round++) clash().await(T2_PARENT_HANDSHAKE);
        return this;
    }

    /** A round that the rig wins. The rival asks again within the shortest wait. */
    Script win() {
        clash().pass(between(1, timers.fastTicks() / 3)).fromParent(PARENT_NOTIFY);
        return await(T1_CHILD_HANDSHAKE).root();
    }

    /** From T1 to S0. */
    Script finish() {
        letGo();
        return parent == 0 ? await(S0_SELF_ID_START) : accept();
    }

    /** From power-up to a state. */
    Script to(PhyState state) {
        return start().reach(state);
    }
}
