package treeid.cli.viewer;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
    private final List<NarratedEdge> changes = new ArrayList<>();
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
        else changes.add(new NarratedEdge(before, after, narrator.tell(before, after)));
    }

    /** Writes the page of a run that ended at {@code end}. */
    public void write(RunSummary account, Time end, Writer out) throws IOException {
        Time shown = cut ? changes.get(changes.size() - 1).after().time() : end;
        String note = cut
                ? "Only the first " + maxChanges + " changes are shown, up to " + shown + " of " + end
                        + ". --vcd writes them all."
                : "";
        String script = Stream.of(SCRIPTS.split(" ", -1))
                .map(name -> resource(name + ".js"))
                .collect(joining("\n"));
        Map<String, Html> slots = Map.of(
                "title",
                Html.text(account.title()),
                "note",
                Html.text(note),
                "report",
                Html.each(account.report(), Html::text),
                "style",
                new Html(resource("page.css")),
                "data",
                new Html(PageData.json(bus, account, changes, shown, cut)),
                "script",
                new Html(script));
        out.write(Html.fill(resource("page.html"), slots).markup());
    }

    private static String resource(String name) {
        return Text.resource(Viewer.class, name);
    }
}
