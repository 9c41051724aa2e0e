package treeid.support;

import static treeid.support.InputException.quote;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Users' file names, and faults of files in words. */
public final class FileNames {
    private FileNames() {}

    /** Refuses a name that this system cannot have, or cannot encode in this locale. */
    public static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new InputException(quote(name) + " is not a file name: " + e.getReason());
        }
    }

    /** Whether a name ends in a slash or the system's own separator, which {@link Path} would drop. */
    public static boolean endsAsFolder(String name, String separator) {
        return name.endsWith("/") || name.endsWith(separator);
    }

    /** Why a file could not be used: some exceptions carry nothing but the path. */
    public static String reason(IOException fault) {
        if (fault instanceof NoSuchFileException) return "no such file or folder";
        if (fault instanceof EOFException) return "the gzip data is cut short";
        if (fault instanceof ZipException) return "the gzip data is damaged (" + fault.getMessage() + ")";
        if (fault instanceof AccessDeniedException) return "permission denied";
        return String.valueOf(fault instanceof FileSystemException system ? system.getReason() : fault.getMessage());
    }

    public static InputException unreadable(String name, IOException cause) {
        return new InputException("cannot read " + quote(name) + ": " + reason(cause));
    }
}
