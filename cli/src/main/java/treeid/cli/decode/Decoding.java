package treeid.cli.decode;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import treeid.cli.bus.BusSource;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.OutputFile;
import treeid.cli.shell.Terminal;
import treeid.diagnostics.log.LogReader;
import treeid.diagnostics.log.LoggedTree;
import treeid.diagnostics.log.Reset;
import treeid.diagnostics.log.ResetChoice;
import treeid.diagnostics.log.Verdict;
import treeid.phy.Edition;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.dot.DotWriter;
import treeid.support.FileNames;
import treeid.support.InputException;

/** One pass over a log. Each reset is shown as it is read, so none is kept. */
final class Decoding {
    private final String name;
    private final ResetChoice choice;
    private final boolean json;
    private final Optional<OutputFile> dot;
    private final Terminal terminal;
    private Optional<RuntimeException> fault = Optional.empty();

    Decoding(String name, OptionalLong number, boolean json, Optional<OutputFile> dot, Terminal terminal) {
        this.name = name;
        choice = new ResetChoice(name, number);
        this.json = json;
        this.dot = dot;
        this.terminal = terminal;
    }

    /** A source that fails ends the log: what came before is reported, and then the fault is thrown. */
    ExitStatus run(LogReader.Source source, Function<IOException, RuntimeException> failure) {
        LogReader log = new LogReader(buffer -> {
            terminal.flush();
            try {
                return source.read(buffer);
            } catch (IOException e) {
                fault = Optional.of(failure.apply(e));
                return -1;
            }
        });
        Optional<Reset> first = next(log);
        if (!log.recognised())
            throw fault.orElse(
                    new InputException(name + " " + BusSource.NOT_A_LOG + ". Run: sudo dmesg | treeid decode -"));
        if (first.isEmpty() && fault.isEmpty()) choice.refuseIfAbsent();
        Stream<Reset> resets =
                Stream.iterate(first, Optional::isPresent, shown -> next(log)).map(Optional::orElseThrow);
        if (json) {
            terminal.json(DecodeJson.document(resets, log));
        } else {
            DecodeText text = new DecodeText(terminal);
            resets.forEach(text::reset);
            text.lines(log);
            text.count(choice);
            text.verdict(log.verdict());
        }
        log.warnings().forEach(warning -> terminal.warn(name + ": " + warning));
        dot.ifPresent(this::writeDot);
        if (fault.isPresent()) throw fault.get();
        return log.verdict().kind() == Verdict.Kind.HEALTHY ? ExitStatus.SUCCESS : ExitStatus.NO;
    }

    private Optional<Reset> next(LogReader log) {
        try {
            while (!choice.settled()) {
                Optional<Reset> reset = log.next();
                if (reset.isEmpty() || choice.offer(reset.get())) return reset;
            }
            return Optional.empty();
        } catch (IOException e) {
            throw FileNames.unreadable(name, e);
        }
    }

    private void writeDot(OutputFile file) {
        Optional<LoggedTree> chosen = choice.chosen().flatMap(Reset::tree);
        if (chosen.isEmpty()) {
            terminal.warn(file.name() + " is not written: there is no usable set");
            return;
        }
        LoggedTree tree = chosen.get();
        boolean manyPorts = tree.topology().cables().stream()
                .anyMatch(cable -> Math.max(cable.from().port(), cable.to().port()) >= Edition.IEEE_1394A.maxPorts());
        Bus bus = Bus.of(
                tree.topology(),
                BusSettings.defaults().with(Setting.EDITION, manyPorts ? Edition.IEEE_1394_1995 : Edition.IEEE_1394A));
        file.write(out -> {
            out.append("// To repeat the logged reset, run with --force-root ").append(LoggedTree.name(tree.root()));
            for (String initiator : tree.initiators())
                out.append(" --initiator ").append(initiator);
            DotWriter.write(bus, tree::parent, out.append('\n'));
        });
    }
}
