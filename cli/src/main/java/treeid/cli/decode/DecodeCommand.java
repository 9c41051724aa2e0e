package treeid.cli.decode;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Links;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Command;
import treeid.cli.shell.ExitStatus;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.cli.shell.Outputs;
import treeid.cli.shell.Terminal;
import treeid.diagnostics.log.LogReader;
import treeid.serial.Line;
import treeid.serial.SerialLine;
import treeid.support.FileNames;
import treeid.support.InputException;
import treeid.support.TextInput;

/** {@code treeid decode}: reads a log from a file, a pipe or a serial port. */
public final class DecodeCommand implements Command {
    private static final Flag DOT = Flag.of("dot", "F", "write the last usable set, or that of --reset, as a bus file");
    private static final Flag RESET =
            Flag.of(BusOptions.RESET.name(), "N", "show only this set, counted from 1, and stop there (all)");
    private static final Flag PORT = Flag.of("port", "PORT", "read a serial console live, in place of LOG");

    @Override
    public Help help() {
        String about =
                "Says why a FireWire device is not found and what to try next, and draws the tree of each bus reset.\nLOG is a file, or - for standard input, in one of these formats:\n  "
                        + String.join("\n  ", LogReader.FORMATS);
        return new Help("decode LOG", about)
                .with("Input", RESET, PORT, Links.BAUD)
                .with("Output", DOT, Flag.JSON)
                .examples(
                        "decode examples/camera-found.log",
                        "decode examples/dmesg.log",
                        "decode --port /dev/ttyUSB0 --reset 1 --dot bench.dot");
    }

    @Override
    public ExitStatus run(Arguments arguments, Terminal terminal) {
        arguments.refuseWithout(Links.BAUD, PORT);
        OptionalLong number = BusOptions.resetNumber(arguments);
        Optional<String> port = arguments.get(PORT, path -> path);
        if (port.isPresent()) arguments.refuseOperands();
        String name = port.orElseGet(() -> arguments.operand("LOG"));
        boolean piped = name.equals("-");
        List<Path> inputs = piped || new File(name).exists() ? List.of(TextInput.path(name)) : List.of();
        try (Outputs outputs = new Outputs(arguments, terminal, inputs)) {
            Decoding decoding =
                    new Decoding(piped ? "stdin" : name, number, arguments.has(Flag.JSON), outputs.open(DOT), terminal);
            if (port.isPresent()) {
                try (Line line = SerialLine.open(name, Links.baud(arguments))) {
                    terminal.status("listening on " + name + "; Ctrl-C stops");
                    return decoding.run(
                            chars -> read(line, chars),
                            fault ->
                                    new UncheckedIOException(new IOException(name + ": " + fault.getMessage(), fault)));
                }
            }
            if (!piped && new File(name).isDirectory())
                throw new InputException(InputException.quote(name) + " is a folder; give a log");
            try (Reader input = TextInput.open(name, terminal.in())) {
                return decoding.run(input::read, fault -> FileNames.unreadable(name, fault));
            } catch (IOException e) {
                throw FileNames.unreadable(name, e);
            }
        }
    }

    /** A kernel's console speaks ASCII. */
    private static int read(Line console, char[] chars) throws IOException {
        byte[] bytes = new byte[chars.length];
        int count = console.read(bytes);
        for (int at = 0; at < count; at++) chars[at] = (char) Byte.toUnsignedInt(bytes[at]);
        return count;
    }
}
