package treeid.support;

import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's source file, read once and compiled once, so that editing it cannot change work in progress. */
public class JavaSource {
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

    /** As it was first read. */
    public synchronized String text() {
        if (text != null) return text;
        try (Reader input = TextInput.open(path)) {
            text = TextInput.readAll(input, MAX_BYTES)
                    .orElseThrow(() -> new InputException(path + ": a source file may have 1 MB at most"));
            return text;
        } catch (IOException e) {
            throw FileNames.unreadable(path.toString(), e);
        }
    }

    /** All classes in the file, compiled against the library that has a type. */
    public synchronized List<Class<?>> classes(Class<?> type) {
        if (classes == null) {
            if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty())
                throw new InputException(path + " needs a JDK to compile it, and this Java has no compiler");
            classes = InMemoryCompiler.compile(path, text(), type);
        }
        return classes;
    }

    /** The one concrete class that implements a type, or of several the public top-level one. */
    public static <T> Class<? extends T> choose(Path path, List<Class<?>> classes, Class<T> type) {
        List<Class<?>> fitting = new ArrayList<>(classes);
        fitting.removeIf(one ->
                !type.isAssignableFrom(one) || Modifier.isAbstract(one.getModifiers()) || one.isAnonymousClass());
        if (fitting.isEmpty()) throw new InputException(path + ": no class in it implements " + type.getName());
        List<Class<?>> chosen = new ArrayList<>(fitting);
        if (chosen.size() > 1)
            chosen.removeIf(one -> !Modifier.isPublic(one.getModifiers()) || one.getEnclosingClass() != null);
        if (chosen.size() != 1) {
            throw new InputException(path + ": " + Words.list(fitting, Class::getName) + " each implement "
                    + type.getSimpleName() + "; make the one to use the file's public class");
        }
        return chosen.get(0).asSubclass(type);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
