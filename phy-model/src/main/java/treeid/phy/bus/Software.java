package treeid.phy.bus;

import java.util.Comparator;
import java.util.List;

/**
 * What a node does after self-ID.
 *
 * @param repair the reset with which its manager follows a gap count's repair
 * @param cycleMaster whether a manager may leave it as root; a real one reads that from the node's configuration ROM
 */
public record Software(List<Action> actions, Manager manager, Repair repair, boolean cycleMaster) {
    public static final Software NONE = new Software(List.of(), Manager.NONE, Repair.LONG, true);

    /** Whose policy the node follows as bus manager. */
    public enum Manager {
        NONE,
        LINUX
    }

    /** Linux repairs with a long reset from 6.8 on, and with a short one before. */
    public enum Repair {
        LONG,
        SHORT
    }

    /** The actions are kept in the order of their moments. */
    public Software {
        actions = actions.stream().sorted(Comparator.comparing(Action::at)).toList();
    }

    /** Whether it ever acts. */
    public boolean acts() {
        return !actions.isEmpty() || manager != Manager.NONE;
    }

    public Software withActions(List<Action> value) {
        return new Software(value, manager, repair, cycleMaster);
    }

    public Software withManager(Manager value) {
        return new Software(actions, value, repair, cycleMaster);
    }

    public Software withRepair(Repair value) {
        return new Software(actions, manager, value, cycleMaster);
    }

    public Software withCycleMaster(boolean value) {
        return new Software(actions, manager, repair, value);
    }
}
