package treeid.phy.internal;

import static treeid.phy.InputException.quote;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import treeid.phy.InputException;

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

    /** Why a file could not be used: some exceptions carry nothing but the path. */
    public static String reason(IOException fault) {
        if (fault instanceof NoSuchFileException) return "no such file or folder";
        if (fault instanceof AccessDeniedException) return "permission denied";
        return String.valueOf(fault instanceof FileSystemException system ? system.getReason() : fault.getMessage());
    }

    public static InputException unreadable(String name, IOException cause) {
        return new InputException("cannot read " + quote(name) + ": " + reason(cause));
    }
}
