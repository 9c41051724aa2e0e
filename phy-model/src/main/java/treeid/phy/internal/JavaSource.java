package treeid.phy.internal;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import treeid.phy.InputException;

/** A user's source file, read once and compiled once, so that editing it cannot change work in progress. */
public final class JavaSource {
    private static final int MAX_BYTES = 1 << 20;

    private final Path path;
    private @Nullable String text;
    private @Nullable List<Class<?>> classes;

    public JavaSource(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    public synchronized String text() {
        if (text != null) return text;
        try (TextInput input = TextInput.open(path)) {
            text = input.text(MAX_BYTES)
                    .orElseThrow(() -> new InputException(path + ": a source file may have 1 MB at most"));
            return text;
        } catch (IOException e) {
            throw FileNames.unreadable(path.toString(), e);
        }
    }

    /** The one concrete class that implements a type, or of several the public top-level one. */
    public synchronized <T> Class<? extends T> load(Class<T> type) {
        if (classes == null) {
            if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty())
                throw new InputException(path + " needs a JDK to compile it, and this Java has no compiler");
            classes = InMemoryCompiler.compile(path, text(), type);
        }
        return choose(path, classes, type);
    }

    static <T> Class<? extends T> choose(Path path, List<Class<?>> classes, Class<T> type) {
        List<Class<?>> fitting = classes.stream()
                .filter(one -> type.isAssignableFrom(one)
                        && !Modifier.isAbstract(one.getModifiers())
                        && !one.isAnonymousClass())
                .toList();
        if (fitting.isEmpty()) throw new InputException(path + ": no class in it implements " + type.getName());
        List<Class<?>> chosen = fitting.size() == 1
                ? fitting
                : fitting.stream()
                        .filter(one -> Modifier.isPublic(one.getModifiers()) && one.getEnclosingClass() == null)
                        .toList();
        if (chosen.size() != 1) {
            throw new InputException(path + ": "
                    + Words.list(fitting.stream().map(Class::getName).toList()) + " each implement "
                    + type.getSimpleName() + "; make the one to use the file's public class");
        }
        return chosen.get(0).asSubclass(type);
    }

    /** The line of the user's code that a fault passed through last; negative if the class has no line numbers. */
    public static OptionalInt line(Throwable fault) {
        return Arrays.stream(fault.getStackTrace())
                .filter(frame -> InMemoryCompiler.LOADER_NAME.equals(frame.getClassLoaderName()))
                .mapToInt(StackTraceElement::getLineNumber)
                .findFirst();
    }

    /** The file, with the line of a fault if that is known. */
    public static String place(Path file, Throwable fault) {
        int line = line(fault).orElse(-1);
        return file + (line < 0 ? "" : ":" + line);
    }

    /** Blames the user's code for what it threw, with the line. */
    public static InputException failure(Path file, Throwable fault) {
        InputException failure = new InputException(place(file, fault) + ": it threw " + fault);
        failure.initCause(fault);
        return failure;
    }
}
