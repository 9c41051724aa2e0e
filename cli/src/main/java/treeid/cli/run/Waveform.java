package treeid.cli.run;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import treeid.cli.shell.OutputFile;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.phy.engine.BusListener;
import treeid.phy.engine.Snapshot;
import treeid.phy.trace.VcdWriter;

/** Streams a run into a VCD file, and names the file in any fault. */
final class Waveform implements BusListener {
    private final OutputFile file;
    private final VcdWriter vcd;
    private boolean intact = true;
    private Time latest = new Time(0);

    Waveform(Bus bus, OutputFile file) {
        this.file = file;
        try {
            vcd = new VcdWriter(bus, file.writer());
        } catch (UncheckedIOException e) {
            throw named(e);
        }
    }

    @Override
    public void changed(Snapshot before, Snapshot after) {
        try {
            vcd.changed(before, after);
            latest = after.time();
        } catch (UncheckedIOException e) {
            throw named(e);
        }
    }

    void finish(Time end) {
        try {
            vcd.finish(end);
        } catch (UncheckedIOException e) {
            throw named(e);
        }
        file.commit();
    }

    /** Ends at the latest change, unless a write has failed. */
    void finishEarly() {
        if (intact) finish(latest);
    }

    private UncheckedIOException named(UncheckedIOException fault) {
        intact = false;
        return OutputFile.fault(file.name(), requireNonNull(fault.getCause()));
    }
}
