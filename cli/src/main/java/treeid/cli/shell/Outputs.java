package treeid.cli.shell;

import static treeid.support.InputException.quote;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import treeid.support.FileNames;
import treeid.support.InputException;

/** The files that one command writes. Each is opened before the work starts, so that a bad path costs nothing. */
public final class Outputs implements AutoCloseable {
    private static final Path STANDARD_OUTPUT = Path.of("/dev/fd/1");

    private record Claim(Path path, String owner) {}

    private final Arguments arguments;
    private final Terminal terminal;
    private final List<Claim> claims = new ArrayList<>();
    private final List<OutputFile> files = new ArrayList<>();

    /** The inputs are the files that the command reads, which no output may touch. */
    public Outputs(Arguments arguments, Terminal terminal, List<Path> inputs) {
        this.arguments = arguments;
        this.terminal = terminal;
        for (Path input : inputs) {
            if (Files.isRegularFile(input)) claims.add(new Claim(input, "an input"));
        }
        try {
            if (!claims.isEmpty()) refuseIfClaimed(OutputFault.STANDARD_OUTPUT, STANDARD_OUTPUT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file that an option names, if it is given; {@code -} is standard output. */
    public Optional<OutputFile> open(Flag flag) {
        return arguments.get(flag, name -> open(flag, name));
    }

    /** A file whose name is made from an option. */
    public OutputFile open(Flag flag, String name) {
        return open(flag, name, false);
    }

    /** For a format that is valid wherever it stops. A new file then grows in its own place, and so outlasts a killed run. */
    public Optional<OutputFile> openGrowing(Flag flag) {
        return arguments.get(flag, name -> open(flag, name, true));
    }

    private OutputFile open(Flag flag, String name, boolean growing) {
        try {
            OutputFile file = name.equals("-") ? standardOutput(flag) : open(flag, name, claim(flag, name), growing);
            files.add(file);
            return file;
        } catch (IOException e) {
            throw unwritable(name, e);
        }
    }

    private OutputFile open(Flag flag, String name, Destination destination, boolean growing) throws IOException {
        Path path = destination.path();
        if (destination instanceof Destination.Descriptor descriptor) {
            return switch (descriptor.number()) {
                case Destination.STANDARD_OUTPUT -> standardOutput(flag);
                case Destination.STANDARD_ERROR -> OutputFile.shared("standard error", terminal.errorBytes());
                default -> OutputFile.direct(name, Files.newOutputStream(path, StandardOpenOption.APPEND));
            };
        }
        if (destination instanceof Destination.Device)
            return OutputFile.direct(name, Files.newOutputStream(path, StandardOpenOption.WRITE));
        Draft draft = growing && !Files.exists(path) ? Draft.inPlace(path) : Draft.beside(path);
        claims.add(new Claim(draft.path(), "the file of " + flag));
        return OutputFile.drafted(name, draft);
    }

    private OutputFile standardOutput(Flag flag) {
        return OutputFile.shared(OutputFault.STANDARD_OUTPUT, terminal.reserveOutput(flag));
    }

    /** The path of a regular file that the command reads and appends to by itself. No other output may take it. */
    public Optional<Path> reserve(Flag flag) {
        return arguments.get(flag, name -> {
            try {
                if (claim(flag, name) instanceof Destination.Regular) return FileNames.path(name);
                throw new InputException(quote(name) + " cannot be read back; name a file of its own");
            } catch (IOException e) {
                throw unwritable(name, e);
            }
        });
    }

    private Destination claim(Flag flag, String name) throws IOException {
        if (FileNames.endsAsFolder(name, File.separator))
            throw new InputException(quote(name) + " is a folder; give a file's name");
        Destination destination = Destination.of(FileNames.path(name));
        if (destination instanceof Destination.Device) return destination;
        refuseIfClaimed(quote(name), destination.path());
        // The standard streams are only ever appended to, so outputs may share them.
        boolean standard = destination instanceof Destination.Descriptor descriptor
                && (descriptor.number() == Destination.STANDARD_OUTPUT
                        || descriptor.number() == Destination.STANDARD_ERROR);
        if (!standard) claims.add(new Claim(destination.path(), "the file of " + flag));
        return destination;
    }

    private void refuseIfClaimed(String name, Path path) throws IOException {
        for (Claim claim : claims) {
            if (claim.path().equals(path) || Destination.isSameRegularFile(claim.path(), path))
                throw new InputException(name + " is also " + claim.owner() + "; give another name");
        }
    }

    private static InputException unwritable(String name, IOException cause) {
        return new InputException("cannot write " + quote(name) + ": " + FileNames.reason(cause));
    }

    /** For a process that ends before its outputs are closed. */
    public static void removeDrafts() {
        Draft.removeHidden();
    }

    /** After a rig's fault: to commit a file that is open now is to {@linkplain OutputFile#keepPartial keep it as partial}. */
    public void markPartial() {
        files.forEach(file -> file.markPartial(terminal));
    }

    @Override
    public void close() {
        files.forEach(OutputFile::close);
    }
}
