package treeid.cli.analyze;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import treeid.cli.bus.BusOptions;
import treeid.cli.grid.GridLayout;
import treeid.cli.report.Picture;
import treeid.cli.report.Plot;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Csv;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.cli.viewer.RunSummary;
import treeid.cli.viewer.Viewer;
import treeid.contention.analysis.Bounds;
import treeid.contention.analysis.LimitException;
import treeid.contention.analysis.PrismFile;
import treeid.contention.grid.SafeRegion;
import treeid.contention.proof.Counterexample;
import treeid.phy.bus.Bus;
import treeid.phy.trace.VcdWriter;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.Lists;

/** {@code treeid analyze}: proves buses, or the literature's model of root contention. */
public final class AnalyzeCommand implements Command {
    private static final Flag OUT = Flag.of("out", "F.csv", "write a row for each point");
    private static final Flag PLOT =
            Flag.of("plot", "F.png|svg", "draw the bounds against p, or map where the bus is safe");
    private static final Flag EXPORT =
            Flag.of("export-prism", "F.tra", "write the model for PRISM, with F.lab, F.trew and F.rounds.trew");

    private static final Flag VCD = Flag.of("vcd", "F", "write a counterexample's waveforms");
    private static final Flag HTML = Flag.of("html", "F", "write one page that plays a counterexample");
    private static final List<Flag> ONLY_WITHOUT_BUS =
            List.of(ModelRequest.MODEL, ModelRequest.DELAY, ModelRequest.FAST, ModelRequest.SLOW);

    private static final String NO_FIGURES = " wrote nothing: only what is proved to elect has figures";

    @Override
    public Help help() {
        String about = "Proves the emulated PHYs of a bus in every timing, and bounds its election time.\n"
                + "With a bus, a setting takes a list, 0.3,0.5, or a series FIRST:LAST:STEP, as in 5m:50m:5m.\n"
                + "Without a bus, it does so for the literature's model of root contention between two nodes.\n"
                + BusOptions.FORMS;
        return new Help("analyze [BUS...]", about)
                .with(new Help.Group("Questions", Question.FLAGS))
                .with("The model", BusOptions.EDITION, ModelRequest.CABLE, Question.MAX_STATES)
                .with(new Help.Group("With a bus", BusRequest.busFlags()))
                .with(new Help.Group("Without a bus", ONLY_WITHOUT_BUS))
                .with("Output", OUT, PLOT, EXPORT, VCD, HTML, Flag.JSON)
                .examples(
                        "analyze chain:4 --p-fast 0.1:0.9:0.1 --optimize",
                        "analyze pair --cable 80m --html failure.html",
                        "analyze pair --fast 100ns:400ns:20ns --slow 200ns:600ns:20ns --plot safe.svg",
                        "analyze --cable 50m --deadline 10us --max-delay")
                .beginningWith("p-fast", "cable", "edition", "deadline", "max-delay", "html");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        boolean hasBus = !arguments.operands().isEmpty();
        for (Flag flag : ONLY_WITHOUT_BUS) {
            if (hasBus && arguments.has(flag))
                throw new InputException(flag + " belongs to the model of two ideal nodes; leave it or the bus out");
        }
        for (Flag flag : Lists.concat(BusRequest.busFlags(), List.of(VCD, HTML))) {
            if (!hasBus && arguments.has(flag))
                throw new InputException(flag + " needs a bus, as in analyze pair " + flag);
        }
        if (!hasBus) {
            ModelRequest request = ModelRequest.read(arguments);
            return answer(arguments, terminal, request.question(), List.of(), () -> ModelAnswer.of(request, terminal));
        }
        BusRequest request = BusRequest.read(arguments, terminal);
        if (request.isRegion() && arguments.has(EXPORT))
            throw new InputException(
                    EXPORT + ": the files hold one model, so give one bus and one value of each setting");
        if (request.isRegion() && arguments.has(PLOT)) {
            GridLayout.checkSize(request.grid(), PLOT);
            GridLayout layout = RegionPlot.layout(request.grid());
            if (!layout.fits()) throw new InputException(PLOT + ": " + layout.advice());
        }
        List<Path> inputs = request.buses().files();
        return answer(arguments, terminal, request.question(), inputs, () -> BusAnswer.of(request, terminal));
    }

    private static ExitStatus answer(
            Arguments arguments, Terminal terminal, Question question, List<Path> inputs, Supplier<Answer> analysis) {
        try (Outputs outputs = new Outputs(arguments, terminal, inputs)) {
            Optional<OutputFile> out = outputs.open(OUT);
            Optional<Picture> plot = Picture.open(arguments, outputs, PLOT);
            Map<PrismFile, OutputFile> export = openExport(arguments, outputs, question.pFasts());
            Optional<OutputFile> vcd = outputs.open(VCD);
            Optional<OutputFile> html = outputs.open(HTML);

            Answer answer = analysis.get();
            if (arguments.has(Flag.JSON)) terminal.json(answer.json());
            else answer.print(terminal);
            terminal.flush();
            answer.warnings().forEach(terminal::warn);

            out.ifPresent(file -> Csv.write(file, answer.csv(), row -> row));
            Optional<Bounds> model = export.isEmpty() ? Optional.empty() : answer.exportable();
            double pFast = question.pFasts().get(0);
            model.ifPresent(bounds -> export.forEach((kind, file) -> file.write(to -> bounds.export(kind, pFast, to))));
            if (model.isEmpty() && !export.isEmpty()) terminal.warn(EXPORT + NO_FIGURES);
            Optional<Plot> drawn = plot.flatMap(picture -> answer.plot());
            drawn.ifPresent(shown -> plot.orElseThrow().write(shown, answer.conditions()));
            if (drawn.isEmpty() && plot.isPresent()) terminal.warn(PLOT + NO_FIGURES);
            if (answer instanceof BusAnswer bus && bus.counterexample().isPresent()) play(bus, vcd, html);
            else {
                for (Flag flag : List.of(VCD, HTML))
                    if (arguments.has(flag)) terminal.warn(flag + " wrote nothing: no counterexample was found");
            }
            answer.undecided().forEach(cause -> terminal.error("undecided: " + cause));
            return answer.exit();
        } catch (LimitException e) {
            terminal.error("undecided: " + e.getMessage());
            return ExitStatus.UNDECIDED;
        }
    }

    private static void play(BusAnswer answer, Optional<OutputFile> vcd, Optional<OutputFile> html) {
        SafeRegion.Failing failing = answer.region().firstFailing().orElseThrow();
        Counterexample found = failing.counterexample();
        Bus bus = found.bus();
        vcd.ifPresent(file -> file.write(to -> {
            VcdWriter waveform = new VcdWriter(bus, to);
            waveform.finish(found.play(waveform));
        }));
        html.ifPresent(file -> file.write(to -> {
            List<String> warnings = new ArrayList<>(answer.warnings());
            if (found.staging().isEmpty()) warnings.add(ProofText.NOT_STAGED);
            Viewer viewer = new Viewer(bus);
            viewer.write(RunSummary.of(answer.settingName(failing.point()), warnings, found), found.play(viewer), to);
        }));
    }

    private static Map<PrismFile, OutputFile> openExport(Arguments arguments, Outputs outputs, List<Double> pFasts) {
        Map<PrismFile, OutputFile> export = new EnumMap<>(PrismFile.class);
        arguments.each(EXPORT, name -> {
            for (PrismFile kind : PrismFile.values())
                export.put(kind, outputs.open(EXPORT, exportStem(name, pFasts) + kind.suffix()));
        });
        return export;
    }

    private static String exportStem(String name, List<Double> pFasts) {
        if (pFasts.size() > 1) throw new InputException("the files hold one model, so give one value of --p-fast");
        String stem = name.replaceFirst("\\.tra$", "");
        if (stem.isEmpty() || stem.equals("-") || FileNames.endsAsFolder(stem, File.separator))
            throw new InputException("give a file's name, such as model.tra");

        return stem;
    }
}
