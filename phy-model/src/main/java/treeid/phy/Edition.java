package treeid.phy;

/** An edition of the standard, with the windows in which its timers must lie. */
@SuppressWarnings("ImmutableEnumChecker") // A TimeWindow is a record of records.
public enum Edition {
    IEEE_1394A("1394a", 16, 40, TimeWindow.ofNanos(760, 850), 80, TimeWindow.ofNanos(1590, 1670), 9831),
    IEEE_1394_1995("1995", 27, 12, TimeWindow.ofNanos(240, 260), 29, TimeWindow.ofNanos(570, 600), 8190);

    // The windows that both editions share, in whole ticks on any legal clock.
    public static final TickRange RESET_TIME = new TickRange(8190, 8192);
    public static final TickRange RESET_WAIT = new TickRange(8198, 8212);
    public static final TickRange FORCE_ROOT_TIMEOUT = new TickRange(4095, 8202);
    public static final TickRange CONFIG_TIMEOUT = new TickRange(8190, 8202);

    private final String label;
    private final int maxPorts;
    private final int fastTicks;
    private final TimeWindow fast;
    private final int slowTicks;
    private final TimeWindow slow;
    private final int leastArbStateTicks;

    Edition(
            String label,
            int maxPorts,
            int fastTicks,
            TimeWindow fast,
            int slowTicks,
            TimeWindow slow,
            int leastArbStateTicks) {
        this.label = label;
        this.maxPorts = maxPorts;
        this.fastTicks = fastTicks;
        this.fast = fast;
        this.slowTicks = slowTicks;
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
        return fastTicks;
    }

    /** The nominal ROOT_CONTEND_SLOW. */
    public int slowTicks() {
        return slowTicks;
    }

    /** The window of ROOT_CONTEND_FAST or ROOT_CONTEND_SLOW. */
    public TimeWindow window(Coin coin) {
        return coin == Coin.FAST ? fast : slow;
    }

    /** The window of MAX_ARB_STATE_TIME, in whole ticks. */
    public TickRange maxArbStateTime() {
        return new TickRange(leastArbStateTicks, 19_658);
    }
}
