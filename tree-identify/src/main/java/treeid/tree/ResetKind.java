package treeid.tree;

/** How the reset that began a generation went. */
public enum ResetKind {
    LONG,
    SHORT,

    /** It began short, and some node then reset the bus again, as the neighbour of a 1995 node does. */
    DOUBLED
}
