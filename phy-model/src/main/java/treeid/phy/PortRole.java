package treeid.phy;

/** What a node has made of the peer on a port. */
public enum PortRole {
    UNDECIDED,
    PARENT,
    CHILD;

    /** The role of a port, given the sets of child and parent ports. */
    public static PortRole of(int port, int children, int parents) {
        return (children >>> port & 1) != 0 ? CHILD : (parents >>> port & 1) != 0 ? PARENT : UNDECIDED;
    }
}
