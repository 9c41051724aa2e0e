package treeid.cli.analyze;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import treeid.contention.analysis.Exploration;
import treeid.contention.analysis.PrismFile;
import treeid.phy.InputException;

/** {@code treeid analyze}: the exact best and worst case of root contention. */
public final class AnalyzeCommand implements Command {
    private static final Flag OUT = Flag.of("out", "F.csv", "write a row for each p");
    private static final Flag PLOT = Flag.of("plot", "F.png|svg", "draw the bounds against p");
    private static final Flag EXPORT =
            Flag.of("export-prism", "F.tra", "write the model for PRISM, with F.lab, F.trew and F.rounds.trew");

    @Override
    public Help help() {
        return new Help(
                "analyze",
                "Finds the exact best and worst case of root contention between two nodes, over every legal timing.",
                List.of(
                        new Help.Group(
                                "The model",
                                List.of(
                                        AnalysisRequest.MODEL,
                                        AnalysisRequest.EDITION,
                                        AnalysisRequest.DELAY,
                                        AnalysisRequest.CABLE,
                                        AnalysisRequest.FAST,
                                        AnalysisRequest.SLOW,
                                        AnalysisRequest.MAX_STATES)),
                        new Help.Group(
                                "Questions",
                                List.of(
                                        AnalysisRequest.P_FAST,
                                        AnalysisRequest.DEADLINE,
                                        AnalysisRequest.OPTIMIZE,
                                        AnalysisRequest.MAX_DELAY)),
                        new Help.Group("Output", List.of(OUT, PLOT, EXPORT, Flag.JSON))),
                List.of("analyze --p-fast 0.1:0.9:0.1 --optimize", "analyze --cable 50m --deadline 10us --max-delay"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        refuseOperands(arguments);
        AnalysisRequest request = AnalysisRequest.read(arguments);
        try (Outputs outputs = new Outputs(arguments, terminal, List.of())) {
            Optional<OutputFile> out = outputs.open(OUT);
            Optional<Picture> plot = Picture.open(arguments, outputs, PLOT);
            Map<PrismFile, OutputFile> export = new EnumMap<>(PrismFile.class);
            arguments.each(EXPORT, name -> {
                for (PrismFile kind : PrismFile.values())
                    export.put(kind, outputs.open(EXPORT, exportStem(name, request) + kind.suffix()));
            });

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

    private static void refuseOperands(Arguments arguments) {
        if (arguments.operands().isEmpty()) return;
        String operand = arguments.operands().get(0);
        throw new InputException("analyze takes only options, not " + InputException.quote(operand)
                + "; it always models two nodes, and sweep takes a bus");
    }

    private static String exportStem(String name, AnalysisRequest request) {
        if (request.pFasts().size() > 1)
            throw new InputException("the files hold one model, so give one value of --p-fast");
        String stem = name.replaceFirst("\\.tra$", "");
        if (stem.isEmpty() || stem.equals("-") || stem.endsWith("/"))
            throw new InputException("give a file's name, such as model.tra");

        return stem;
    }
}
