package treeid.phy;

import static treeid.phy.TimeWindow.ofNanos;

/** An edition of the standard, with the windows in which its timers must lie. */
@SuppressWarnings("ImmutableEnumChecker") // A Wait is a record of records.
public enum Edition {
    IEEE_1394A("1394a", 16, new Wait(40, ofNanos(760, 850)), new Wait(80, ofNanos(1590, 1670)), 9831),
    IEEE_1394_1995("1995", 27, new Wait(12, ofNanos(240, 260)), new Wait(29, ofNanos(570, 600)), 8190);

    private record Wait(int nominalTicks, TimeWindow window) {}

    // The windows that both editions share, in whole ticks on any legal clock.
    public static final TickRange RESET_TIME = new TickRange(8190, 8192);
    public static final TickRange RESET_WAIT = new TickRange(8198, 8212);
    public static final TickRange FORCE_ROOT_TIMEOUT = new TickRange(4095, 8202);
    public static final TickRange CONFIG_TIMEOUT = new TickRange(8190, 8202);

    private final String label;
    private final int maxPorts;
    private final Wait fast;
    private final Wait slow;
    private final int leastArbStateTicks;

    Edition(String label, int maxPorts, Wait fast, Wait slow, int leastArbStateTicks) {
        this.label = label;
        this.maxPorts = maxPorts;

        this.fast = fast;

        this.slow = slow;
        this.leastArbStateTicks = leastArbStateTicks;
    }

    /** The name that users type and read. */
    public String label() {
        return label;
    }

    public int maxPorts() {
        return maxPorts;
    }

    /** The nominal ROOT_CONTEND_FAST. */
    public int fastTicks() {
        return fast.nominalTicks;
    }

    /** The nominal ROOT_CONTEND_SLOW. */
    public int slowTicks() {
        return slow.nominalTicks;
    }

    /** The window of ROOT_CONTEND_FAST or ROOT_CONTEND_SLOW. */
    public TimeWindow window(Coin coin) {
        return coin == Coin.FAST ? fast.window : slow.window;
    }

    /** The window of MAX_ARB_STATE_TIME, in whole ticks. */
    public TickRange maxArbStateTime() {
        return new TickRange(leastArbStateTicks, 19_658);
    }
}
