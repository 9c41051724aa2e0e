package treeid.phy.bus;

import java.util.List;

/** A node as a topology describes it. Each {@link Setting} that it states overrides the bus's. */
public final class Node extends SettingHolder<Node> {
    private final String name;
    private final Location location;

    private Node(String name, Location location, List<Setting.Value<?>> stated) {
        super(Setting.Scope.NODE, stated);
        this.name = name;
        this.location = location;
    }

    public static Node named(String name) {
        return new Node(name, Location.UNKNOWN, List.of());
    }

    /** A copy whose faults are reported at this place. */
    public Node at(Location place) {
        return new Node(name, place, stated());
    }

    @Override
    Node stating(List<Setting.Value<?>> values) {
        return new Node(name, location, values);
    }

    public String name() {
        return name;
    }

    public Location location() {
        return location;
    }

    /** Whether it ever acts after self-ID. */
    public boolean hasSoftware() {
        return !get(Setting.AT).isEmpty() || get(Setting.MANAGER) != Manager.NONE;
    }
}
