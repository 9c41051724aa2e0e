package treeid.cli;

/** The jar's entry point. It alone is compiled for Java 8, so that an old Java can say what is needed. */
public final class Start {
    /** Exit.FAULT, which an old Java cannot load. */
    private static final int FAULT = 3;

    private Start() {}

    public static void main(String[] args) {
        try {
            Main.main(args);
        } catch (UnsupportedClassVersionError e) {
            System.err.println("treeid: Java 17 or later is needed, and this is Java "
                    + System.getProperty("java.version") + ". Put a newer one on the PATH or in JAVA_HOME.");
            System.exit(FAULT);
        }
    }
}
