package treeid.phy;

/** The waits that both editions share, in ticks, under the standard's names. */
public final class Timers {
    public static final int RESET_TIME = 8192;

    /** Of 1394a alone. */
    public static final int SHORT_RESET_TIME = 64;

    public static final int RESET_WAIT = 8200;
    public static final int FORCE_ROOT_TIMEOUT = 4096;
    public static final int CONFIG_TIMEOUT = 8192;
    public static final int MAX_ARB_STATE_TIME = 12288;

    private Timers() {}
}
