package treeid.cli.report;

import java.util.List;

/** Plots side by side, each with its own scale. */
public record Panels(String title, List<? extends Plot> panels) implements Plot {

    /** A lone plot needs no frame round it. */
    public static Plot of(String title, List<? extends Plot> panels) {
        return panels.size() == 1 ? panels.get(0) : new Panels(title, panels);
    }
}
