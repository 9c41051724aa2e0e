package treeid.cli.shell;

import static java.util.Objects.requireNonNull;
import static treeid.phy.InputException.quote;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import treeid.phy.InputException;
import treeid.phy.internal.FileNames;

/** The files that one command writes. Each is opened before the work starts, so that a bad path costs nothing. */
public final class Outputs implements AutoCloseable {
    private final Arguments arguments;
    private final Terminal terminal;
    private final Map<Path, String> taken = new HashMap<>();
    private final List<OutputFile> files = new ArrayList<>();

    /** The inputs are the files that the command reads, which no output may replace. */
    public Outputs(Arguments arguments, Terminal terminal, List<Path> inputs) {
        this.arguments = arguments;
        this.terminal = terminal;
        try {
            for (Path input : inputs) {
                if (Files.isRegularFile(input)) taken.put(input.toRealPath(), "an input");
            }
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
        if (name.equals("-") || name.equals("/dev/stdout"))
            return OutputFile.direct("standard output", terminal.reserveOutput(flag));
        try {
            Path path = Path.of(name);
            if (Files.isDirectory(path) || name.endsWith("/"))
                throw new InputException(quote(name) + " is a folder; give a file's name");
            if (Files.exists(path) && !Files.isWritable(path)) throw new AccessDeniedException(name);
            if (Files.exists(path) && !Files.isRegularFile(path))
                return OutputFile.direct(name, Files.newOutputStream(path));
            OutputFile file = OutputFile.replacing(name, claim(flag, path));
            files.add(file);
            return file;
        } catch (IOException e) {
            throw new InputException("cannot write " + quote(name) + ": " + FileNames.reason(e));
        } catch (InvalidPathException e) {
            throw new InputException(quote(name) + " is not a file name: " + e.getReason());
        }
    }

    /** The path of a file that the command appends to by itself. No other output may take it. */
    public Optional<Path> reserve(Flag flag) {
        return arguments.get(flag, name -> {
            try {
                Path real = claim(flag, Path.of(name));
                if (Files.isDirectory(real)) throw new FileSystemException(name, null, "it is a folder");
                if (!Files.isWritable(Files.exists(real) ? real : real.resolveSibling("")))
                    throw new AccessDeniedException(name);
                return Path.of(name);
            } catch (IOException e) {
                throw new InputException("cannot write " + quote(name) + ": " + FileNames.reason(e));
            }
        });
    }

    private Path claim(Flag flag, Path path) throws IOException {
        Path real;
        try {
            real = path.toRealPath();
        } catch (NoSuchFileException e) {
            real = requireNonNull(path.toAbsolutePath().getParent())
                    .toRealPath()
                    .resolve(path.getFileName());
        }
        String owner = taken.putIfAbsent(real, "the file of " + flag);
        if (owner != null)
            throw new InputException(quote(path.toString()) + " is also " + owner + "; give another name");
        return real;
    }

    @Override
    public void close() {
        files.forEach(OutputFile::discard);
    }
}
