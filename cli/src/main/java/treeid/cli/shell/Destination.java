package treeid.cli.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;

/** What an output's path really is, once every link has been followed. That decides how it may be written. */
sealed interface Destination {
    int STANDARD_OUTPUT = 1;
    int STANDARD_ERROR = 2;
    int MOST_LINKS = 40;

    Path path();

    /** A regular file, or the place for a new one. It is replaced whole. */
    record Regular(Path path) implements Destination {}

    /** A descriptor that is already open. Whoever opened it decides about what is in it, so it is only appended to. */
    record Descriptor(int number, Path path) implements Destination {}

    /** A pipe or a device, which can only be written as it is. */
    record Device(Path path) implements Destination {}

    static Destination of(Path named) throws IOException {
        Path path = named.toAbsolutePath();
        for (int links = 0; links < MOST_LINKS; links++) {
            if (Files.isDirectory(path))
                throw new FileSystemException(named.toString(), null, "it is a folder; give a file's name");
            // Windows' NUL and CON have no attributes to read, and no folder that they are really in.
            if (!Files.isSymbolicLink(path) && Files.exists(path) && !Files.isRegularFile(path) && !isDescriptor(path))
                return new Device(path);
            path = requireNonNull(path.getParent()).toRealPath().resolve(path.getFileName());
            if (isDescriptor(path)) return descriptor(path);
            if (!Files.isSymbolicLink(path)) return regular(path);
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        throw new FileSystemException(named.toString(), null, "its symbolic links form a loop");
    }

    /** Linux shows descriptors under /proc, and other systems under /dev/fd. */
    private static boolean isDescriptor(Path path) {
        return path.toString().matches("(/dev|/proc/\\d+(/task/\\d+)?)/fd/\\d{1,9}");
    }

    private static Destination descriptor(Path path) throws IOException {
        // A number that the shell did not open may be one of Java's own files, which it reads.
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                || !Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS)
                        .contains(PosixFilePermission.OWNER_WRITE))
            throw new FileSystemException(path.toString(), null, "that descriptor is not open for writing");
        boolean ours =
                path.startsWith("/dev") || path.startsWith(Path.of("/proc/self").toRealPath());
        return new Descriptor(ours ? Integer.parseInt(path.getFileName().toString()) : -1, path);
    }

    private static Destination regular(Path path) throws IOException {
        for (int number : new int[] {STANDARD_ERROR, STANDARD_OUTPUT}) {
            if (isSameRegularFile(path, Path.of("/dev/fd/" + number))) return new Descriptor(number, path);
        }
        if (!Files.isWritable(Files.exists(path) ? path : path.resolveSibling("")))
            throw new AccessDeniedException(path.toString());
        return new Regular(path);
    }

    /** Also under another name: a link of either kind, or a descriptor. */
    static boolean isSameRegularFile(Path one, Path other) throws IOException {
        return Files.isRegularFile(one) && Files.isRegularFile(other) && Files.isSameFile(one, other);
    }
}
