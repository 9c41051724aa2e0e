package treeid.cli.rig;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Links;
import treeid.cli.bus.Rigs;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.OutputFault;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Progress;
import treeid.cli.shell.Terminal;
import treeid.phy.Edition;
import treeid.phy.Time;
import treeid.serial.Rig;
import treeid.serial.check.Check;
import treeid.serial.check.CheckResult;
import treeid.serial.check.CheckResult.Verdict;
import treeid.serial.check.Conformance;
import treeid.serial.check.ConformanceReport;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.TextInput;
import treeid.support.Words;

/** {@code treeid rig check}: the conformance suite. */
final class CheckCommand implements Command {
    private static final int LONGEST_EPISODE_FILE = 4_000_000;
    private static final Flag ONLY = Flag.repeatable("only", "NAME", "run just this check");
    private static final Flag SKIP =
            Flag.repeatable("skip", "NAME", "leave this check out, such as force-root for a PHY with no such pin");
    private static final Flag EPISODES =
            Flag.of("episodes", "N", "play so many episodes (every case, and a random phase)");
    private static final Flag SOAK =
            Flag.of("soak", "TIME", "go on with random episodes for this long, as in 30s, 10min or 8h");
    private static final Flag REPLAY =
            Flag.of("replay", "EPISODE", "play just this episode, as a failure gives it, or the one in @FILE");
    static final Flag VCD_DIR =
            Flag.of("vcd-dir", "DIR", "where each failed check leaves NAME.vcd (a new temporary folder)");
    private static final Flag JUNIT = Flag.of("junit", "F.xml", "write the results for a CI server");

    @Override
    public Help help() {
        String about = "Tests a rig against the standard's rules for reset and tree identify.\n" + Links.PORTS;
        return new Help("rig check PORT", about)
                .with("The checks", BusOptions.EDITION, Rigs.PINS_ONLY, ONLY, SKIP, EPISODES, SOAK, REPLAY, Flag.SEED)
                .with(new Help.Group("The link", Links.FLAGS))
                .with("Output", VCD_DIR, JUNIT, Flag.JSON)
                .examples(
                        "rig check /dev/ttyACM0",
                        "rig check /dev/ttyUSB0 --only fast-wait --vcd-dir waves --junit rig.xml");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        String port = arguments.operand("PORT");
        long seed = arguments.seed();
        Edition edition = arguments.get(BusOptions.EDITION, BusOptions::edition).orElse(Edition.IEEE_1394A);
        List<Check> only = arguments.all(ONLY, CheckCommand::check);
        List<Check> skipped = arguments.all(SKIP, CheckCommand::check);
        List<Check> checks = Check.all().stream()
                .filter(check -> only.isEmpty() || only.contains(check))
                .toList();

        for (Flag other : List.of(ONLY, EPISODES, SOAK))
            arguments.refuseTogether(REPLAY, other, "a replay is one episode, judged by every rule");
        int episodes = (int) arguments.count(EPISODES, 1, Integer.MAX_VALUE, 0);
        Optional<String> replay = arguments.get(REPLAY, text -> Conformance.requireEpisode(episode(text), edition));
        Duration soak = arguments.get(SOAK, CheckCommand::duration).orElse(Duration.ZERO);
        try (Outputs outputs = new Outputs(arguments, terminal, List.of());
                Links links = new Links(arguments, terminal, outputs)) {
            Optional<OutputFile> junit = outputs.open(JUNIT);
            Waveforms waveforms = new Waveforms(
                    outputs, arguments.get(VCD_DIR, CheckCommand::folder).orElse(null));
            CheckText text = new CheckText(terminal, replayCommand(arguments, port));
            String rigName = null;
            ConformanceReport report;
            try (Rig rig = links.greet(port);
                    Progress progress = new Progress(terminal)) {
                rigName = rig.name();
                rig.setPinsOnly(arguments.has(Rigs.PINS_ONLY));
                if (!arguments.has(Flag.JSON)) text.begin(rig, port, edition, seed);
                Conformance chosen =
                        Conformance.of(rig).edition(edition).only(checks).skip(skipped);
                Conformance conformance = chosen.seed(seed).soak(soak).progress(progress::show);
                if (episodes > 0) conformance.episodes(episodes);
                report = replay.map(conformance::replay).orElseGet(conformance::run);
            } catch (UncheckedIOException e) {
                report = ConformanceReport.notRun(checks, e);
            }
            if (report.linkFault().orElse(null) instanceof OutputFault fault) throw fault;
            List<CheckResult> results = report.results();
            Optional<String> lost = report.linkFault()
                    .map(fault -> requireNonNull(fault.getCause()).getMessage());
            boolean keepsAll = replay.isPresent() && arguments.has(VCD_DIR);
            for (CheckResult result : results)
                if (keepsAll || result.verdict() == Verdict.FAILED) waveforms.keep(result);
            junit.ifPresent(file -> file.write(out -> JunitXml.write(results, lost, out)));
            if (arguments.has(Flag.JSON)) terminal.json(CheckJson.of(report, rigName, seed, lost, waveforms));
            else text.print(report, waveforms);
            terminal.flush();
            lost.ifPresent(terminal::error);
            if (lost.isPresent()) return ExitStatus.FAULT;
            if (results.stream().anyMatch(result -> result.verdict() == Verdict.FAILED)) return ExitStatus.NO;
            if (results.stream().anyMatch(result -> result.verdict() == Verdict.PASSED)) return ExitStatus.SUCCESS;
            terminal.error("undecided: nothing was judged, since "
                    + (results.size() == 1 ? results.get(0).detail() : "every check was skipped"));
            return ExitStatus.UNDECIDED;
        }
    }

    private static String episode(String text) {
        if (!text.startsWith("@")) return text;
        try (Reader file = TextInput.open(FileNames.path(text.substring(1)))) {
            return TextInput.readAll(file, LONGEST_EPISODE_FILE)
                    .orElseThrow(() ->
                            new InputException("the file has over " + Words.count(LONGEST_EPISODE_FILE, "character")));
        } catch (IOException e) {
            throw FileNames.unreadable(text.substring(1), e);
        }
    }

    /** A soak may last longer than any time on a bus. */
    private static Duration duration(String text) {
        Matcher parts =
                Pattern.compile("(?i)\\s*(\\d{1,6}(?:\\.\\d+)?)\\s*(min|h)\\s*").matcher(text);
        if (!parts.matches()) return Duration.ofNanos((long) Time.parse(text).nanos());
        return Duration.ofMillis((long)
                (Double.parseDouble(parts.group(1)) * (parts.group(2).equalsIgnoreCase("h") ? 3_600_000 : 60_000)));
    }

    private static Check check(String name) {
        return Words.choice(name, Check.all().toArray(new Check[0]), Check::name);
    }

    /** All but the episode. */
    private static List<String> replayCommand(Arguments arguments, String port) {
        List<String> words = new ArrayList<>(List.of("rig", "check", port));
        words.addAll(arguments.typed(Set.of(
                BusOptions.EDITION.name(), Rigs.PINS_ONLY.name(), Links.BAUD.name(), Links.TIMEOUT.name())::contains));
        words.add(REPLAY.toString());
        return words;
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
