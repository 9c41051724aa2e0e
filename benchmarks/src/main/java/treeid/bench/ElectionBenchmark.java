package treeid.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;
import treeid.phy.bus.Shapes;
import treeid.phy.engine.Engine;
import treeid.tree.Backoff;
import treeid.tree.StandardPhy;
import treeid.tree.diagnosis.ElectionFigures;

/** Elections a second on one core. Each is a fresh trial as a sweep runs it: power-up, reset, tree identify, tally. */
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseSerialGC") // The launcher's collector.
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH fills the parameters, then calls build().
public class ElectionBenchmark {
    private static final long SEED = 1;

    @Param({"pair", "tree:63"})
    public String shape;

    @Param({"SKIPPING", "EVERY_TICK"})
    public BusSettings.Stepping stepping;

    @Param({"false"})
    public boolean ideal;

    @Param({"FREE"})
    public BusSettings.Clocks clocks;

    private Engine engine;
    private long trial;

    @Setup
    public void build() {
        BusSettings base = (ideal ? BusSettings.ideal() : BusSettings.defaults()).with(Setting.ENGINE, stepping);
        Bus bus = Bus.of(Shapes.parse(shape, SEED), base.with(Setting.CLOCKS, clocks));
        engine = Engine.create(bus, StandardPhy.factory(Backoff::of));
    }

    @Benchmark
    public long election() {
        engine.powerUp(SEED, trial++);
        engine.run();
        ElectionFigures figures = ElectionFigures.of(engine);
        if (!figures.elected()) throw new IllegalStateException("trial " + (trial - 1) + " elected no root");
        return figures.electionFs();
    }
}
