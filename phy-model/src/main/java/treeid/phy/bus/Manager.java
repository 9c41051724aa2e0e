package treeid.phy.bus;

/** Whose policy a node follows as bus manager. */
public enum Manager {
    NONE,
    LINUX;

    /** The reset with which a manager follows a gap count's repair. Linux uses a long one from 6.8 on, and a short one before. */
    public enum Repair {
        LONG,
        SHORT
    }
}
