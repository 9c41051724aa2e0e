package treeid.cli.shell;

import java.util.concurrent.CancellationException;

/**
 * Ctrl-C, or another signal to stop. Java then closes ports and clusters while the command is still running, and the faults
 * that follow are nobody's to blame.
 */
final class Interruption {
    private Interruption() {}

    /** Java has no query for this, but refuses to touch its hooks once they have started. */
    public static boolean underWay() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }

    /** Call it before giving out a result. */
    static void check() {
        if (underWay()) throw new CancellationException();
    }
}
