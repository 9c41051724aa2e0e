package treeid.serial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.function.Consumer;
import treeid.serial.protocol.RigFault;

/** A line to a command's standard input and output. */
final class ProcessLine implements ProgramLine {
    private static final int LONGEST_NOTE = 4096;
    private static final long LAST_NOTES_MS = 500;

    /** A shell adds this to the number of the signal that ended a program. */
    private static final int SIGNALLED = 128;

    private final ProcessTree processes;
    private final StreamLine streams;
    private final Thread errors;

    private ProcessLine(String name, ProcessTree processes, Consumer<String> notes) {
        this.processes = processes;
        Process root = processes.root();
        streams = new StreamLine(name, root.getInputStream(), root.getOutputStream());
        errors = new Thread(() -> passOn(root, notes), "standard error of " + name);
        errors.setDaemon(true);
    }

    static ProcessLine start(String name, String command, Consumer<String> notes) {
        try {
            ProcessLine line = new ProcessLine(name, ProcessTree.start(command), notes);
            line.errors.start();
            return line;
        } catch (IOException e) {
            throw RigFault.of(name, "cannot start the program (" + e.getMessage() + ")");
        }
    }

    /** Not by readLine, for which a line without end would fill the memory. */
    private static void passOn(Process process, Consumer<String> notes) {
        StringBuilder line = new StringBuilder();
        try (Reader text = new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))) {
            for (int c = text.read(); c >= 0; c = text.read()) {
                boolean end = c == '\n' || c == '\r';
                if (!end) line.append(c == '\t' ? ' ' : (char) c);
                if (line.isEmpty() || (!end && line.length() < LONGEST_NOTE)) continue;
                notes.accept(line.toString());
                line.setLength(0);
            }
        } catch (IOException closed) {
            // The program is gone, which the line itself reports.
        }
        if (!line.isEmpty()) notes.accept(line.toString());
    }

    @Override
    public String name() {
        return streams.name();
    }

    @Override
    public int read(byte[] buffer) throws IOException {
        try {
            return streams.read(buffer);
        } catch (IOException e) {
            throw ended("output");
        }
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        // Something that the program left behind may still hold its pipes.
        if (!processes.root().isAlive()) throw ended("input");
        try {
            streams.write(bytes);
        } catch (IOException e) {
            throw ended("input");
        }
    }

    private IOException ended(String stream) {
        if (!processes.exitsSoon()) return new IOException("the program closed its standard " + stream);
        awaitLastNotes();
        int status = processes.root().exitValue();
        String meaning = switch (status) {
            case 126 -> ", which means that it could not be run; is it executable?";
            case 127 -> ", which means that it was not found; one in this folder needs ./ before its name";
            default -> status > SIGNALLED && status <= SIGNALLED + 64 ? " (signal " + (status - SIGNALLED) + ")" : "";
        };
        return new IOException("the program ended with exit status " + status + meaning);
    }

    private void awaitLastNotes() {
        try {
            errors.join(LAST_NOTES_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        processes.end();
        awaitLastNotes();
    }
}
