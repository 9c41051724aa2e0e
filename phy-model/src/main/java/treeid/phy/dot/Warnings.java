package treeid.phy.dot;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import treeid.phy.bus.Location;

/** Drops repeated warnings and limits their number, since a generated file repeats a mistake on every line. */
final class Warnings {
    private static final int MOST = 20;

    private final Consumer<String> sink;
    private final Set<String> given = new HashSet<>();

    Warnings(Consumer<String> sink) {
        this.sink = sink;
    }

    void add(Location at, String message) {
        if (given.size() > MOST || !given.add(message)) return;
        sink.accept(at + ": " + (given.size() > MOST ? "further warnings are left out" : message));
    }
}
