package treeid.cli.rig;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Links;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.Exit;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.phy.Edition;
import treeid.phy.InputException;
import treeid.phy.internal.FileNames;
import treeid.phy.internal.Words;
import treeid.serial.Rig;
import treeid.serial.check.Check;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;

/** {@code treeid rig check}: the conformance suite. */
final class CheckCommand implements Command {
    private static final Flag ONLY = Flag.repeatable("only", "NAME", "run just this check");
    private static final Flag VCD_DIR =
            Flag.of("vcd-dir", "DIR", "where each failed check leaves NAME.vcd (a new temporary folder)");
    private static final Flag JUNIT = Flag.of("junit", "F.xml", "write the results for a CI server");

    @Override
    public Help help() {
        return new Help(
                "rig check PORT",
                "Tests a rig against the standard's rules for reset and tree identify.\n" + Links.PORTS,
                List.of(
                        new Help.Group("The checks", List.of(BusOptions.EDITION, ONLY, Flag.SEED)),
                        new Help.Group("The link", Links.FLAGS),
                        new Help.Group("Output", List.of(VCD_DIR, JUNIT, Flag.JSON))),
                List.of(
                        "rig check /dev/ttyACM0",
                        "rig check /dev/ttyUSB0 --only fast-wait --vcd-dir waves --junit rig.xml"));
    }

    @Override
    public Exit run(Arguments arguments, Terminal terminal) {
        String port = arguments.operand("PORT");
        long seed = arguments.seed();
        Edition edition = arguments.get(BusOptions.EDITION, BusOptions::edition).orElse(Edition.IEEE_1394A);
        List<Check> only =
                arguments.all(ONLY, name -> Words.choice(name, Check.all().toArray(new Check[0]), Check::name));
        List<Check> checks = Check.all().stream()
                .filter(check -> only.isEmpty() || only.contains(check))
                .toList();

        try (Outputs outputs = new Outputs(arguments, terminal, List.of());
                Links links = new Links(arguments, terminal, outputs)) {
            Optional<OutputFile> junit = outputs.open(JUNIT);
            CheckReport report = new CheckReport(
                    terminal,
                    !arguments.has(Flag.JSON),
                    outputs,
                    arguments.get(VCD_DIR, CheckCommand::folder).orElse(null));
            String fault = null;
            try (Rig rig = links.greet(port)) {
                report.begin(rig, port, edition, seed);
                for (Check check : checks) report.add(check.run(rig, edition, seed));
            } catch (UncheckedIOException e) {
                if (e instanceof OutputFault) throw e;
                fault = String.valueOf(requireNonNull(e.getCause()).getMessage());
            }
            List<CheckResult> results = new ArrayList<>(report.results());
            checks.subList(results.size(), checks.size())
                    .forEach(check -> results.add(check.skipped("the link failed")));
            Optional<String> lost = Optional.ofNullable(fault);
            junit.ifPresent(file -> file.write(out -> JunitXml.write(results, lost, out)));
            if (arguments.has(Flag.JSON)) terminal.json(report.json(results, seed, lost));
            else if (lost.isEmpty()) report.end();
            terminal.flush();
            lost.ifPresent(terminal::error);
            return lost.isPresent()
                    ? Exit.FAULT
                    : results.stream().anyMatch(result -> result.verdict() == Verdict.FAILED) ? Exit.NO : Exit.SUCCESS;
        }
    }

    private static Path folder(String name) {
        try {
            Path folder = Files.createDirectories(FileNames.path(name));
            if (!Files.isWritable(folder)) throw new AccessDeniedException(name);
            return folder;
        } catch (IOException e) {
            throw new InputException(InputException.quote(name) + " is not a folder that can be written");
        }
    }
}
