package treeid.contention.proof;

import treeid.phy.Explorable;
import treeid.phy.bus.NodeSettings;
import treeid.tree.Backoff;

/** Builds the PHY of a node around a back-off rule that the checker controls. {@code StandardPhy::new} is one. */
@FunctionalInterface
public interface PhySource {
    Explorable create(NodeSettings node, Backoff backoff);
}
