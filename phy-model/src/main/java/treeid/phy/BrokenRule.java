package treeid.phy;

/**
 * A rule that a watched PHY, such as a rig, was seen to break.
 *
 * @param name that of its check in {@code rig check}
 * @param detail when and where, and what was expected and seen; without a capital or a full stop
 */
public record BrokenRule(String name, String detail, String advice) {}
