package treeid.cli.bus;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import treeid.support.Words;

/** Draws a forest with box characters. A large one is cut short, since nobody reads it. */
public final class TreeDrawing {
    private static final int MOST_NODES = 100;

    private record Branch(int node, String lead, String indent) {}

    private TreeDrawing() {}

    /** Nodes without children are drawn too, so pass as tops all that have no parent. */
    public static List<String> lines(
            List<Integer> tops, int size, IntFunction<List<Integer>> children, IntFunction<String> label) {
        List<String> lines = new ArrayList<>();
        Deque<Branch> waiting = new ArrayDeque<>();
        tops.forEach(top -> waiting.add(new Branch(top, "", "")));
        while (!waiting.isEmpty() && lines.size() < MOST_NODES) {
            Branch branch = waiting.pop();
            lines.add(branch.lead() + label.apply(branch.node()));
            List<Integer> below = children.apply(branch.node());
            for (int i = below.size() - 1; i >= 0; i--) {
                boolean last = i == below.size() - 1;
                String lead = branch.indent() + (last ? "└─ " : "├─ ");
                waiting.push(new Branch(below.get(i), lead, branch.indent() + (last ? "   " : "│  ")));
            }
        }
        if (size > lines.size())
            lines.add("... " + Words.count(size - lines.size(), "more node") + "; --dot and --json have them all");
        return lines;
    }
}
