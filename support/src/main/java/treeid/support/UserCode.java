package treeid.support;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Calls a user's Java, and blames its file and line for what goes wrong in it. */
public final class UserCode {
    /** A class loader with this name and then a file's marks that file's frames in a stack trace. */
    private static final String LOADER_PREFIX = "user code in ";

    /** One call may compute for so long. Only its thread's own processor time counts, which a busy or suspended machine does not add to. */
    private static final int MAX_CALL_SECONDS = 5;

    private static final int LOOK_EVERY_MS = 100;

    /** Set by the work under {@link #watched}, and cleared at each look. */
    private static volatile boolean progressed = true;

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
        boolean bare = constructor.getParameterCount() == 0;
        return argument ->
                call(file, () -> type.cast(bare ? constructor.newInstance() : constructor.newInstance(argument)));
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

    /** Tells {@link #watched} that the calls so far have returned. It seldom writes, so threads do not contend for the flag. */
    public static void noteProgress() {
        if (!progressed) progressed = true;
    }

    /**
     * Does work that calls {@link #noteProgress} between its calls to a user's code. If one of those does not return,
     * another thread hands the complaint to {@code onEndless}, which must end the process: Java cannot stop a thread.
     */
    public static <T> T watched(Supplier<T> work, Consumer<String> onEndless) {
        Thread watcher = new Thread(() -> {
            try {
                onEndless.accept(awaitEndlessCall() + ": it has not returned after " + MAX_CALL_SECONDS
                        + " s of computing; look for a loop that never ends");
            } catch (InterruptedException workDone) {
                // Every call has returned.
            }
        });
        watcher.start();
        try {
            return work.get();
        } finally {
            watcher.interrupt();
        }
    }

    /** The place of a thread that look after look finds in a user's code, with no progress between. */
    private static String awaitEndlessCall() throws InterruptedException {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Map<Long, Long> firstSeenNs = new HashMap<>();
        while (true) {
            Thread.sleep(LOOK_EVERY_MS);
            if (progressed) {
                progressed = false;
                firstSeenNs.clear();
                continue;
            }
            try {
                for (ThreadInfo thread : threads.dumpAllThreads(false, false)) {
                    long id = thread.getThreadId();
                    long nowNs = threads.getThreadCpuTime(id);
                    Optional<String> place = place(thread.getStackTrace());
                    if (place.isEmpty()) firstSeenNs.remove(id);
                    else if (nowNs - firstSeenNs.computeIfAbsent(id, absent -> nowNs) > MAX_CALL_SECONDS * 1e9)
                        return place.get();
                }
            } catch (OutOfMemoryError e) {
                // A search may fill the heap and then recover, so the next look may succeed.
            }
        }
    }
}
