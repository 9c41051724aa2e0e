package treeid.phy.engine;

import java.util.Arrays;
import treeid.phy.Packable;

/**
 * A copy of an engine's trial, taken in the middle of one PHY's step, so that the trial can go on from there more than
 * once. A back-off rule can thus try both sides of a coin. It may be used again and again, but only within the trial in which it was last saved.
 */
public final class SavedTrial {
    private final SkippingEngine engine;
    private final WordBuffer words = new WordBuffer();
    private final WordBuffer[] nodeWords;

    /** The {@link NodeRuntime#version} of each node that its words hold. */
    private final long[] versions;

    private int steppingNode;

    /** The engine must be the skipping one, and all its PHYs {@link Packable}. */
    public SavedTrial(Engine engine) {
        if (!(engine instanceof SkippingEngine skipping)
                || !Arrays.stream(engine.nodes).allMatch(node -> node.phy instanceof Packable))
            throw new IllegalArgumentException(
                    "only the skipping engine, with PHYs that are Packable, can save a trial");
        this.engine = skipping;
        nodeWords = new WordBuffer[engine.nodes.length];
        Arrays.setAll(nodeWords, node -> new WordBuffer());
        versions = new long[nodeWords.length];
    }

    /** Call it during a node's step, before that step has changed the PHY or its ports. The trial may have no listener or scheduled event. */
    public void save(int steppingNode) {
        engine.transfer(words.forSaving());
        this.steppingNode = steppingNode;
        engine.nodes[steppingNode].touch();
        for (NodeRuntime node : engine.nodes) {
            if (versions[node.index] == node.version()) continue;
            versions[node.index] = node.version();
            node.transfer(nodeWords[node.index].forSaving());
        }
    }

    /** Puts the engine back, and takes that step again. {@link Engine#run} then goes on with the trial. */
    public void restore() {
        engine.transfer(words.forRestoring());
        for (NodeRuntime node : engine.nodes) {
            if (versions[node.index] != node.version()) node.transfer(nodeWords[node.index].forRestoring());
        }
        engine.repeatEdge(steppingNode);
    }
}
