package treeid.support;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;

/** Calls a user's Java, and blames its file and line for what goes wrong in it. */
public final class UserCode {
    /** A class loader with this name and then a file's marks that file's frames in a stack trace. */
    private static final String LOADER_PREFIX = "user code in ";

    private UserCode() {}

    static String loaderName(Path file) {
        return LOADER_PREFIX + file;
    }

    /** Makes instances by the constructor that takes only the argument, or else by the one that takes nothing. */
    public static <T, A> Function<A, T> maker(Path file, Class<? extends T> type, Class<A> argumentType) {
        Constructor<?> constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(one -> one.getParameterCount() == 0
                        || List.of(one.getParameterTypes()).equals(List.of(argumentType)))
                .max(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(() -> new InputException(file + ": " + type.getName()
                        + " needs a constructor that takes nothing, or only the " + argumentType.getSimpleName()));
        constructor.setAccessible(true);
        return argument -> call(
                file,
                () -> type.cast(
                        constructor.getParameterCount() == 0
                                ? constructor.newInstance()
                                : constructor.newInstance(argument)));
    }

    /** Whatever the code throws becomes an {@link InputException}, but for a lack of memory, which may be anybody's. */
    public static <T> T call(Path file, Callable<T> code) {
        try {
            return code.call();
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            boolean wraps = e instanceof InvocationTargetException || e instanceof ExceptionInInitializerError;
            Throwable fault = wraps ? Objects.requireNonNullElse(e.getCause(), e) : e;
            throw blame(fault).orElseGet(() -> threw(file.toString(), fault));
        }
    }

    /** Present if the fault passed through a user's code. */
    public static Optional<InputException> blame(Throwable fault) {
        return fault instanceof OutOfMemoryError
                ? Optional.empty()
                : place(fault.getStackTrace()).map(place -> threw(place, fault));
    }

    private static InputException threw(String place, Throwable fault) {
        InputException failure = new InputException(place + ": it threw " + fault);
        failure.initCause(fault);
        return failure;
    }

    /** The file and line of the innermost frame that is a user's. A jar's classes may have no line numbers. */
    public static Optional<String> place(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> String.valueOf(frame.getClassLoaderName()).startsWith(LOADER_PREFIX))
                .findFirst()
                .map(frame -> frame.getClassLoaderName().substring(LOADER_PREFIX.length())
                        + (frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber()));
    }

    /** For a shutdown hook: the place at which a user's code has asked Java to exit, if that is why it does. */
    public static Optional<String> exitCall() {
        return Thread.getAllStackTraces().values().stream()
                .filter(stack -> Arrays.stream(stack)
                        .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                                && frame.getMethodName().equals("exit")))
                .flatMap(stack -> place(stack).stream())
                .findFirst();
    }
}
