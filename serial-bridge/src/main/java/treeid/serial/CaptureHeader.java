package treeid.serial;

import java.util.List;
import java.util.SortedMap;

/** What a captured run was: the bus's name and its DOT text, the options, and the name of the rig in each node. */
record CaptureHeader(String label, String dot, List<String> options, SortedMap<Integer, String> rigs) {}
