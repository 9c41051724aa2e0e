package treeid.cli.viewer;

import treeid.phy.engine.Snapshot;

/** One clock edge of one node, with its sentence, which is empty if the edge is not worth a step. */
record NarratedEdge(Snapshot before, Snapshot after, String sentence) {}
