package treeid.cli.lab;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import treeid.cli.shell.Fields;
import treeid.lab.Profile;
import treeid.lab.Run;
import treeid.lab.Schedule;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Words;

/** The JSON fields and CSV columns of elections, which scripts depend on. */
final class LabFields {
    private LabFields() {}

    static Fields of(Profile profile) {
        return new Fields()
                .put("name", profile.name())
                .put("variant", variant(profile))
                .put("needs", Words.word(profile.needs()))
                .put("channels", Words.word(profile.channels()))
                .put("assumes", profile.assumes())
                .put("costs", profile.costs())
                .put("monte_carlo", profile.has(Profile.Trait.MONTE_CARLO))
                .put("flaw", profile.flaw());
    }

    private static @Nullable String variant(Profile profile) {
        return profile.variant().isEmpty() ? null : profile.variant();
    }

    static Fields describe(LabCase labCase, int diameter) {
        NamedNetwork network = labCase.network();
        return new Fields()
                .put("algorithm", labCase.profile().name())
                .put("variant", variant(labCase.profile()))
                .put("network", network.label())
                .put("nodes", network.size())
                .put("edges", network.graph().edges())
                .put("diameter", diameter)
                .put("channels", Words.word(labCase.channels()))
                .put("id_range", labCase.setup().idRange())
                .put("p_fast", labCase.setup().pFast());
    }

    /** The seed is empty for a replay, which has no schedule either. */
    static Fields of(TrialStatistics statistics, OptionalLong seed) {
        LabCase labCase = statistics.labCase();
        Schedule schedule = labCase.profile().schedule(labCase.setup());
        Fields fields = describe(labCase, statistics.diameter())
                .put("schedule", seed.isEmpty() ? null : Words.word(schedule))
                .put("seed", seed)
                .put("trials", statistics.trials());
        if (statistics.trials() == 1) {
            Run only = statistics.firsts().values().iterator().next();
            fields.put("outcome", Words.word(only.ending()))
                    .put("detail", only.words())
                    .put("leader", only.leader())
                    .put("messages", only.messages())
                    .put("rounds", only.rounds());
        }
        return fields.put("wrong", statistics.count(Run.Ending.WRONG))
                .put("failed", statistics.count(Run.Ending.FAILURE))
                .put("unfinished", statistics.count(Run.Ending.UNFINISHED))
                .put("mean_messages", statistics.messages().value())
                .put("ci95_messages", statistics.messages().halfWidth95())
                .put("mean_rounds", statistics.rounds().value())
                .put("ci95_rounds", statistics.rounds().halfWidth95())
                .put("theory_messages", statistics.theory())
                .put("p_wrong", statistics.pWrong().value())
                .put("p_wrong_low", statistics.pWrong().low())
                .put("p_wrong_high", statistics.pWrong().high())
                .put("min_messages", statistics.messages().min())
                .put("max_messages", statistics.messages().max());
    }
}
