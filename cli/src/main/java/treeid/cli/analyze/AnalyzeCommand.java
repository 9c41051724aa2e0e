package treeid.cli.analyze;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import treeid.cli.bus.BusArgument;
import treeid.cli.report.Picture;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Csv;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.cli.shell.Text;
import treeid.cli.viewer.Account;
import treeid.cli.viewer.Viewer;
import treeid.contention.analysis.Exploration;
import treeid.contention.analysis.PrismFile;
import treeid.contention.proof.ElectionBounds;
import treeid.contention.proof.Proof;
import treeid.phy.InputException;
import treeid.phy.trace.VcdWriter;
import treeid.tree.internal.source.BusSource;

/** {@code treeid analyze}: the exact best and worst case of root contention. */
public final class AnalyzeCommand implements Command {
    private static final Flag OUT = Flag.of("out", "F.csv", "write a row for each p");
    private static final Flag PLOT = Flag.of("plot", "F.png|svg", "draw the bounds against p");
    private static final Flag EXPORT =
            Flag.of("export-prism", "F.tra", "write the model for PRISM, with F.lab, F.trew and F.rounds.trew");

    private static final Flag VCD = Flag.of("vcd", "F", "write a counterexample's waveforms");
    private static final Flag HTML = Flag.of("html", "F", "write one page that plays a counterexample");
    private static final List<Flag> ONLY_WITHOUT_BUS =
            List.of(AnalysisRequest.MODEL, AnalysisRequest.DELAY, AnalysisRequest.FAST, AnalysisRequest.SLOW);

    @Override
    public Help help() {
        return new Help(
                "analyze [BUS]",
                "Proves the emulated PHYs of a bus in every timing, and finds the exact best and worst case.\n"
                        + "Without a bus, it does so for the literature's model of root contention between two nodes.\n"
                        + BusArgument.FORMS,
                List.of(
                        new Help.Group(
                                "Questions",
                                List.of(
                                        AnalysisRequest.P_FAST,
                                        AnalysisRequest.DEADLINE,
                                        AnalysisRequest.OPTIMIZE,
                                        AnalysisRequest.MAX_DELAY)),
                        new Help.Group(
                                "The model",
                                List.of(AnalysisRequest.EDITION, AnalysisRequest.CABLE, AnalysisRequest.MAX_STATES)),
                        new Help.Group("With a bus", BusRequest.busFlags()),
                        new Help.Group("Without a bus", ONLY_WITHOUT_BUS),
                        new Help.Group("Output", List.of(OUT, PLOT, EXPORT, VCD, HTML, Flag.JSON))),
                List.of(
                        "analyze chain:4 --p-fast 0.1:0.9:0.1 --optimize",
                        "analyze pair --cable 80m --html failure.html",
                        "analyze --cable 50m --deadline 10us --max-delay"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        boolean hasBus = !arguments.operands().isEmpty();
        for (Flag flag : hasBus
                ? ONLY_WITHOUT_BUS
                : Stream.concat(BusRequest.busFlags().stream(), Stream.of(VCD, HTML))
                        .toList()) {
            if (arguments.has(flag))
                throw new InputException(flag
                        + (hasBus
                                ? " belongs to the model of two ideal nodes; leave it or the bus out"
                                : " needs a bus, as in analyze pair " + flag));
        }
        return hasBus ? analyzeBus(arguments, terminal) : analyzeModel(arguments, terminal);
    }

    private static Exit analyzeBus(Arguments arguments, Terminal terminal) {
        BusRequest request = BusRequest.read(arguments, terminal);
        List<Path> inputs = new ArrayList<>(request.source().files());
        inputs.addAll(
                BusSource.ruleFiles(request.bus().topology(), request.bus().settings()));
        try (Outputs outputs = new Outputs(arguments, terminal, inputs)) {
            Optional<OutputFile> out = outputs.open(OUT);
            Optional<Picture> plot = Picture.open(arguments, outputs, PLOT);
            Map<PrismFile, OutputFile> export = openExport(arguments, outputs, request.pFasts());
            Optional<OutputFile> vcd = outputs.open(VCD);
            Optional<OutputFile> html = outputs.open(HTML);
            Optional<Viewer> viewer = html.map(file -> new Viewer(request.bus()));

            BusResult result = BusResult.of(request, terminal);
            BusText text = new BusText(result, terminal);
            if (arguments.has(Flag.JSON)) terminal.json(result.json());
            else text.print();
            terminal.flush();
            result.warnings().forEach(terminal::warn);

            Optional<ElectionBounds> bounds = result.proof()
                    .flatMap(Proof::bounds)
                    .filter(known -> !result.points().isEmpty());
            if (bounds.isPresent()) {
                out.ifPresent(file -> Csv.write(file, result.points(), BusPoint::csv));
                plot.ifPresent(picture -> picture.write(AnalysisPlot.of(result, text.title(), bounds.get())));
                export.forEach((kind, file) -> file.write(
                        to -> bounds.get().export(kind, request.pFasts().get(0), to)));
            } else {
                warnUnwritten(
                        arguments,
                        terminal,
                        List.of(OUT, PLOT, EXPORT),
                        "only a bus that is proved to elect has figures");
            }
            result.counterexample()
                    .ifPresentOrElse(
                            found -> {
                                vcd.ifPresent(file -> file.write(to -> {
                                    VcdWriter waveform = new VcdWriter(request.bus(), to);
                                    waveform.finish(found.play(waveform));
                                }));
                                List<String> summary = List.of(
                                        Text.sentence(found.story()
                                                .get(found.story().size() - 1)
                                                .text()),
                                        "This run breaks " + found.property().label() + ".");
                                viewer.ifPresent(page -> html.orElseThrow()
                                        .write(to -> page.write(
                                                Account.brief(text.title(), result.warnings(), summary, request.bus()),
                                                found.play(page),
                                                to)));
                            },
                            () -> warnUnwritten(
                                    arguments, terminal, List.of(VCD, HTML), "no counterexample was found"));
            result.undecided().forEach(cause -> terminal.error("undecided: " + cause));
            return result.exit();
        }
    }

    private static void warnUnwritten(Arguments arguments, Terminal terminal, List<Flag> flags, String why) {
        flags.stream().filter(arguments::has).forEach(flag -> terminal.warn(flag + " wrote nothing: " + why));
    }

    private static Map<PrismFile, OutputFile> openExport(Arguments arguments, Outputs outputs, List<Double> pFasts) {
        Map<PrismFile, OutputFile> export = new EnumMap<>(PrismFile.class);
        arguments.each(EXPORT, name -> {
            for (PrismFile kind : PrismFile.values())
                export.put(kind, outputs.open(EXPORT, exportStem(name, pFasts) + kind.suffix()));
        });
        return export;
    }

    private static Exit analyzeModel(Arguments arguments, Terminal terminal) {
        AnalysisRequest request = AnalysisRequest.read(arguments);
        try (Outputs outputs = new Outputs(arguments, terminal, List.of())) {
            Optional<OutputFile> out = outputs.open(OUT);
            Optional<Picture> plot = Picture.open(arguments, outputs, PLOT);
            Map<PrismFile, OutputFile> export = openExport(arguments, outputs, request.pFasts());

            AnalysisResult result = AnalysisResult.of(request, terminal);
            Exploration model = result.model();
            out.ifPresent(file -> Csv.write(file, result.rows(), Row::fields));
            if (model.states().isPresent())
                export.forEach((kind, file) ->
                        file.write(text -> model.export(kind, request.pFasts().get(0), text)));
            else if (!export.isEmpty()) terminal.warn("nothing is exported: the search stopped at the failure");

            if (arguments.has(Flag.JSON)) terminal.json(AnalysisJson.of(result));
            else new AnalysisText(result, terminal).print();
            terminal.flush();
            result.warnings().forEach(terminal::warn);
            if (model.counterexample().isEmpty()) plot.ifPresent(picture -> picture.write(AnalysisPlot.of(result)));
            else if (plot.isPresent()) terminal.warn("nothing is plotted: an unsafe setting has no figures");
            return model.counterexample().isEmpty() ? Exit.SUCCESS : Exit.NO;
        } catch (Undecided e) {
            terminal.error("undecided: " + e.getMessage());
            return Exit.UNDECIDED;
        }
    }

    private static String exportStem(String name, List<Double> pFasts) {
        if (pFasts.size() > 1) throw new InputException("the files hold one model, so give one value of --p-fast");
        String stem = name.replaceFirst("\\.tra$", "");
        if (stem.isEmpty() || stem.equals("-") || stem.endsWith("/"))
            throw new InputException("give a file's name, such as model.tra");

        return stem;
    }
}
