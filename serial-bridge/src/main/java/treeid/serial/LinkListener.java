package treeid.serial;

/** Follows the link to a rig. Calls come on several threads, and what one throws ends the request that is under way. */
public interface LinkListener {
    default void sent(byte[] bytes) {}

    /** The bytes as the line gave them, which need not be whole frames. */
    default void received(byte[] bytes) {}

    /** Trouble that has only cost time so far, worded for the user. */
    void warning(String text);
}
