package treeid.cli.viewer;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import treeid.cli.report.Html;
import treeid.cli.shell.Text;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;
import treeid.support.InputException;
import treeid.tree.diagnosis.Narrator;

/** Records a run and writes it as one HTML file that needs no network. */
public final class Viewer implements BusListener {
    static final int MAX_NODES = 128;
    static final int MAX_CABLES = 256;

    /** Room for several resets of a full bus, in a file that a browser opens at once. */
    private static final int MAX_CHANGES = 100_000;

    private static final String SCRIPTS =
            "run drawing layout cables picture legend camera waveforms timeline address player";

    private final Bus bus;
    private final int maxChanges;
    private final Narrator narrator;
    private final List<PageData.NarratedEdge> changes = new ArrayList<>();
    private boolean cut;

    /** @throws InputException if the bus is too large to draw */
    public Viewer(Bus bus) {
        this(bus, MAX_CHANGES);
    }

    Viewer(Bus bus, int maxChanges) {
        if (bus.size() > MAX_NODES || bus.cables().size() > MAX_CABLES) {
            throw new InputException(
                    "--html draws up to " + MAX_NODES + " nodes and " + MAX_CABLES + " cables, and this bus has "
                            + bus.size() + " and " + bus.cables().size() + "; use --dot or --vcd");
        }
        this.bus = bus;
        this.maxChanges = maxChanges;
        narrator = new Narrator(bus);
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        if (changes.size() == maxChanges) cut = true;
        else changes.add(new PageData.NarratedEdge(before, after, narrator.tell(before, after)));
    }

    /** Writes the page of a run that ended at {@code end}. */
    public void write(RunSummary account, Time end, Writer out) throws IOException {
        Time shown = cut ? changes.get(changes.size() - 1).after().time() : end;
        String note = "Only the first " + maxChanges + " changes are shown, up to " + shown + " of " + end;
        Map<String, Html> slots = new HashMap<>();
        slots.put("title", Html.text(account.title()));
        slots.put("note", Html.text(cut ? note + ". --vcd writes them all." : ""));
        slots.put("report", Html.each(account.report(), Html::text));
        slots.put("style", new Html(resource("page.css")));
        slots.put("data", new Html(PageData.json(bus, account, changes, shown, cut)));
        slots.put("script", Html.each(List.of(SCRIPTS.split(" ", -1)), name -> new Html(resource(name + ".js"))));
        out.write(Html.fill(resource("page.html"), slots).markup());
    }

    private static String resource(String name) {
        return Text.resource(Viewer.class, name);
    }
}
