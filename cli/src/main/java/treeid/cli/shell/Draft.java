package treeid.cli.shell;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden file that grows beside its target, and takes its place in one step. Its writer holds a lock on it, so a draft
 * without one was left by a killed run.
 */
final class Draft {
    private static final String SUFFIX = ".part";

    /** The hidden files of this process, some of which are gone by now. */
    private static final Set<Path> HIDDEN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final Path target;
    private final FileChannel channel;

    private Draft(Path path, Path target) throws IOException {
        this.path = path;
        this.target = target;
        channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    static Draft beside(Path target) throws IOException {
        // The target's own name may already be as long as a name can be.
        String prefix =
                ".treeid-" + Integer.toHexString(target.getFileName().toString().hashCode()) + "-";
        removeAbandoned(target.resolveSibling(""), prefix);
        String name = prefix + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX;
        Draft draft = new Draft(target.resolveSibling(name), target);
        HIDDEN.add(draft.path);
        tryLock(draft.channel);
        if (Files.exists(target)
                && target.getFileSystem().supportedFileAttributeViews().contains("posix"))
            Files.setPosixFilePermissions(draft.path, Files.getPosixFilePermissions(target));
        return draft;
    }

    static void removeHidden() {
        HIDDEN.forEach(path -> path.toFile().delete());
    }

    /** A new file that grows in its own place, where there is no old one to harm. */
    static Draft inPlace(Path target) throws IOException {
        return new Draft(target, target);
    }

    /** Tidying up must not stop the work, so a draft that cannot be listed or removed stays. */
    private static void removeAbandoned(Path folder, String prefix) {
        String[] names = folder.toFile().list((parent, name) -> name.startsWith(prefix) && name.endsWith(SUFFIX));
        for (String name : names == null ? new String[0] : names) {
            Path old = folder.resolve(name);
            if (!Files.isRegularFile(old, LinkOption.NOFOLLOW_LINKS)) continue;
            try (FileChannel channel = FileChannel.open(old, StandardOpenOption.WRITE)) {
                if (tryLock(channel)) Files.delete(old);
            } catch (IOException anotherUsers) {
                // It is theirs to remove.
            }
        }
    }

    /** False also on a file system without locks, where no draft is then taken for abandoned. */
    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    Path path() {
        return path;
    }

    OutputStream stream() {
        return java.nio.channels.Channels.newOutputStream(channel);
    }

    void commit() throws IOException {
        moveTo(target);
    }

    /** Keeps an unfinished file, under another name if its own is taken, and says under which. */
    Path keepPartial() throws IOException {
        Path kept = target;
        for (int number = 1; !kept.equals(path) && Files.exists(kept, LinkOption.NOFOLLOW_LINKS); number++)
            kept = target.resolveSibling(target.getFileName() + ".partial" + (number == 1 ? "" : "-" + number));
        moveTo(kept);
        return kept;
    }

    private void moveTo(Path place) throws IOException {
        // Some file systems report a full disk only now, and a crash must not leave the name on unwritten blocks.
        channel.force(false);
        Files.move(path, place, StandardCopyOption.ATOMIC_MOVE);
        channel.close();
    }

    /** Does nothing after a commit. What has grown in place stays. */
    void discard() throws IOException {
        if (!channel.isOpen()) return;
        boolean keep = path.equals(target) && channel.size() > 0;
        channel.close();
        if (!keep) Files.deleteIfExists(path);
    }
}
