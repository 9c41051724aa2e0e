package treeid.phy.bus;

/**
 * What a node says of itself in self-ID, beyond what its cables decide.
 *
 * @param link whether its link layer is active
 * @param contender whether it offers to be resource manager
 * @param delayCode the two bits that 1995 calls del, and later editions use otherwise
 * @param ports how many port numbers it reports at least; those without a cable are unconnected, unless absent
 * @param absentPorts the port numbers that it does not have, with bit <i>n</i> for port <i>n</i>
 */
public record Chip(
        Speed speed,
        boolean link,
        boolean contender,
        int powerClass,
        int gapCount,
        int delayCode,
        int ports,
        int absentPorts) {
    public static final int MAX_PORTS = 27;
    public static final int MAX_GAP_COUNT = 63;

    /** In the order of the self-ID packet's codes. */
    public enum Speed {
        S100,
        S200,
        S400,
        /** A 1394b PHY, whose speeds are in its registers. */
        BETA
    }

    /** A manager turns its own link on, and contends to be resource manager. */
    public static Chip of(Node node) {
        boolean manages = node.get(Setting.MANAGER) != Manager.NONE;
        return new Chip(
                node.get(Setting.SPEED),
                manages || node.get(Setting.LINK),
                manages || node.get(Setting.CONTENDER),
                node.get(Setting.POWER_CLASS),
                node.get(Setting.GAP_COUNT),
                node.get(Setting.DELAY_CODE),
                node.get(Setting.PORTS),
                node.get(Setting.ABSENT_PORTS));
    }

    /** A node that has this chip. */
    public Node inNode(String name) {
        return Node.named(name)
                .with(Setting.SPEED, speed)
                .with(Setting.LINK, link)
                .with(Setting.CONTENDER, contender)
                .with(Setting.POWER_CLASS, powerClass)
                .with(Setting.GAP_COUNT, gapCount)
                .with(Setting.DELAY_CODE, delayCode)
                .with(Setting.PORTS, ports)
                .with(Setting.ABSENT_PORTS, absentPorts);
    }

    public Chip withGapCount(int count) {
        return new Chip(speed, link, contender, powerClass, count, delayCode, ports, absentPorts);
    }
}
