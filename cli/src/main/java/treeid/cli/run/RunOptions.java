package treeid.cli.run;

import treeid.cli.bus.BusOptions;
import treeid.cli.bus.Rigs;
import treeid.cli.shell.Arguments;
import treeid.cli.shell.Flag;
import treeid.cli.shell.Help;
import treeid.phy.Time;
import treeid.phy.bus.Bus;
import treeid.tree.BringUp;
import treeid.tree.CoinScript;

/** The options that decide one run of a bus. */
final class RunOptions {
    static final Flag COINS =
            Flag.repeatable("coins", "NODE=fast,slow,...", "a node's first throws in root contention");
    private static final Flag TRIAL = Flag.of("trial", "I", "replay trial I of the sweep with this seed (0)");
    private static final Flag UNTIL =
            Flag.of("until", "TIME", "run to this bus time, past any rest, so that a storm of resets shows");
    static final Flag NO_SELF_ID = Flag.toggle("no-self-id", "end at S0, as a run with rigs does");
    static final Help.Group OPTIONS =
            new Help.Group("The run", Flag.SEED, TRIAL, COINS, BusOptions.AT, UNTIL, NO_SELF_ID);

    private RunOptions() {}

    static long trial(Arguments arguments) {
        return arguments.count(TRIAL, 0, Long.MAX_VALUE, 0);
    }

    static BringUp read(Bus bus, long seed, Arguments arguments) {
        BringUp run = BringUp.of(bus).seed(seed).trial(trial(arguments));
        arguments.get(UNTIL, Time::parse).ifPresent(run::until);
        arguments.each(COINS, text -> CoinScript.parse(text).stageIn(run));
        return arguments.has(NO_SELF_ID) || arguments.has(Rigs.RIG) ? run.withoutSelfId() : run;
    }
}
