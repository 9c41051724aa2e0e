package treeid.cli.lab;

import java.util.OptionalLong;
import treeid.cli.shell.Fields;
import treeid.lab.Run;
import treeid.lab.experiment.LabCase;
import treeid.lab.experiment.NamedNetwork;
import treeid.lab.experiment.TrialStatistics;
import treeid.support.Words;

/** The JSON fields and CSV columns of elections, which scripts depend on. */
final class LabFields {
    private LabFields() {}

    static Fields describe(LabCase labCase, Fields into, int diameter) {
        NamedNetwork network = labCase.network();
        return Algorithms.name(labCase.profile(), into)
                .put("network", network.label())
                .put("nodes", network.size())
                .put("edges", network.graph().edges())
                .put("diameter", diameter)
                .put("channels", Words.word(labCase.channels()))
                .put("id_range", labCase.setup().idRange())
                .put("p_fast", labCase.setup().pFast());
    }

    /** The seed is empty for a replay, which has no schedule either. */
    static Fields of(TrialStatistics statistics, Fields into, OptionalLong seed) {
        LabCase labCase = statistics.labCase();
        Run first = statistics.first();
        describe(labCase, into, statistics.diameter())
                .put(
                        "schedule",
                        seed.isEmpty()
                                ? null
                                : labCase.profile().lockStep()
                                        ? "synchronous"
                                        : Words.word(labCase.setup().schedule()))
                .put("seed", seed)
                .put("trials", statistics.trials());
        if (statistics.trials() == 1) {
            into.put("outcome", Words.word(first.ending()))
                    .put("detail", first.words())
                    .put("leader", first.leader())
                    .put("messages", first.messages())
                    .put("rounds", first.rounds());
        }
        return into.put("wrong", statistics.wrong())
                .put("failed", statistics.failed())
                .put("unfinished", statistics.unfinished())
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
