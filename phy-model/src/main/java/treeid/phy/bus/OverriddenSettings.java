package treeid.phy.bus;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import treeid.phy.Length;
import treeid.support.SettingNames;
import treeid.support.Words;

/** Finds the settings that were given but have no effect, because more specific ones take their place. */
public final class OverriddenSettings {
    private OverriddenSettings() {}

    /** A warning for each. */
    public static List<String> of(Bus bus) {
        List<String> warnings = new ArrayList<>();
        for (Setting.Value<?> given : bus.settings().stated())
            whyOverridden(given.setting(), bus)
                    .ifPresent(why -> warnings.add(
                            why + ", so " + SettingNames.shown(given.setting().name()) + " changes nothing"));
        for (Setting<?> setting : List.of(Setting.P_FAST, Setting.FAST, Setting.SLOW)) {
            Predicate<NodeSettings> replaced = node -> ruleReplaces(setting, node) && node.states(setting);
            List<String> nodes = bus.names(index -> replaced.test(bus.nodes().get(index)));
            if (!nodes.isEmpty())
                warnings.add("a back-off rule takes the place of the " + setting + " of " + Words.list(nodes));
        }
        return warnings;
    }

    /** Why a bus-wide setting reaches no node or cable, if that is so. */
    private static Optional<String> whyOverridden(Setting<?> setting, Bus bus) {
        List<Cable> cables = bus.topology().cables();
        boolean allStated = !cables.isEmpty()
                && cables.stream().allMatch(cable -> cable.delay().isPresent());
        if (setting == Setting.CABLE && !bus.settings().get(setting).equals(Length.STANDARD) && allStated)
            return Optional.of("every cable states its length");
        if (bus.nodes().stream().allMatch(node -> node.states(setting)))
            return Optional.of("every node has its own " + setting);
        if (bus.nodes().stream().allMatch(node -> node.states(setting) || ruleReplaces(setting, node)))
            return Optional.of("every node has a back-off rule or its own " + setting);
        return Optional.empty();
    }

    /** A rule from a file is handed the node's two waits, and may use them. */
    private static boolean ruleReplaces(Setting<?> setting, NodeSettings node) {
        if (setting == Setting.P_FAST) return !(node.backoff() instanceof BackoffRule.Standard);
        return (setting == Setting.FAST || setting == Setting.SLOW) && node.backoff() instanceof BackoffRule.Waits;
    }
}
