package treeid.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Objects;
import org.apache.commons.io.input.BrokenInputStream;
import org.jspecify.annotations.Nullable;
import treeid.support.InputException;
import treeid.support.Words;

/** The standard streams. Whatever is shown as a line passes through here, so no name can steer the display. */
public final class Terminal {
    private final InputStream in;
    private final OutputStream outBytes;
    private final OutputStream errBytes;
    private final Writer out;
    private final PrintWriter err;
    private final boolean errIsTerminal;
    private final boolean colourOut;
    private final boolean colourErr;
    private @Nullable Flag outputOwner;
    private boolean statusShown;

    /** {@code terminals} holds "out" and "err" for the streams that are terminals. */
    public Terminal(InputStream in, OutputStream out, OutputStream err, String terminals, boolean colour) {
        this.in = in;
        outBytes = out;
        errBytes = err;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        this.err = new PrintWriter(err, false, UTF_8);
        errIsTerminal = terminals.contains("err");
        colourOut = colour && terminals.contains("out");
        colourErr = colour && errIsTerminal;
    }

    /** Java cannot tell for each stream whether it is a terminal, or closed, so the launcher says. */
    public static Terminal ofProcess() {
        boolean closed = "closed".equals(System.getProperty("treeid.stdin"));
        InputStream in = closed ? new BrokenInputStream(() -> new IOException("standard input is closed")) : System.in;
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        boolean colour =
                Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
        return new Terminal(in, out, err, System.getProperty("treeid.terminals", ""), colour);
    }

    public InputStream in() {
        return in;
    }

    /** Gives standard output to one option's data. Lines of text then go to standard error. */
    OutputStream reserveOutput(Flag owner) {
        if (outputOwner != null)
            throw new InputException(outputOwner + " and " + owner + " cannot share standard output");
        outputOwner = owner;
        return outBytes;
    }

    /** For a command whose standard output is a stream of bytes, and never has a line of text. */
    public OutputStream outputBytes() {
        return outBytes;
    }

    OutputStream errorBytes() {
        return errBytes;
    }

    public void line(String text) {
        line(Style.PLAIN, text);
    }

    public void line(Style style, String text) {
        String safe = Words.printable(text);
        if (outputOwner != null) {
            toErr(safe);
        } else {
            clearStatus();
            write(writer -> writer.append(colourOut ? style.paint(safe) : safe).append('\n'));
        }
    }

    /** A line after an empty one. */
    public void paragraph(Style style, String text) {
        line("");
        line(style, text);
    }

    public void json(Fields fields) {
        Interruption.check();
        write(writer -> Json.write(fields, writer));
    }

    /** A line on standard error that is neither a warning nor an error. Any thread may call it. */
    public void note(String text) {
        toErr(Words.printable(text));
    }

    public void warn(String text) {
        toErr((colourErr ? Style.CAUTION.paint("warning:") : "warning:") + " " + Words.printable(text));
    }

    /** During an {@link Interruption} it says nothing, since the fault is then only a consequence. */
    public void error(String text) {
        if (!Interruption.underWay()) complain(text);
    }

    /** As {@link #error}, also during an interruption. */
    public void complain(String text) {
        toErr((colourErr ? Style.BAD.paint("treeid:") : "treeid:") + " " + Words.printable(text));
    }

    public void stackTrace(Throwable fault) {
        fault.printStackTrace(err);
        err.flush();
    }

    /** Shows a line that the next one overwrites, if standard error is a terminal. */
    public synchronized void status(String text) {
        if (!errIsTerminal) return;
        err.print("\r" + Words.printable(text) + "\u001b[K");
        err.flush();
        statusShown = true;
    }

    public synchronized void clearStatus() {
        if (statusShown) status("");
        statusShown = false;
    }

    private synchronized void toErr(String safe) {
        clearStatus();
        err.print(safe + "\n");
        err.flush();
    }

    public void flush() {
        clearStatus();
        write(Writer::flush);
    }

    private void write(OutputFile.Content content) {
        try {
            content.writeTo(out);
        } catch (IOException e) {
            throw new OutputFault(OutputFault.STANDARD_OUTPUT, e);
        }
    }
}
