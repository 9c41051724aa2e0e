package treeid.lab.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import treeid.check.Model;
import treeid.check.TableFull;
import treeid.lab.Verification;
import treeid.lab.Verification.Limit;

class BoundedSearchTest {
    /** An endless line of states, which meets some trouble at the hundredth. */
    private static Verification meeting(Runnable trouble) {
        Model line = new Model() {
            @Override
            public long[] initial() {
                return new long[] {0};
            }

            @Override
            public void expand(long[] state, Moves moves) {
                if (state[0] == 100) trouble.run();
                moves.choice(0);
                moves.branch(0, new long[] {state[0] + 1});
            }
        };
        return BoundedSearch.judged(
                () -> line,
                1000,
                states -> {},
                (model, space) -> new Verification(
                        space.size(), List.of(), 0, 0, OptionalDouble.empty(), Optional.empty(), Optional.empty()));
    }

    @Test
    void theSmallerSecondSearchDoesNotHideTheLimitOfTheFirst() {
        assertThat(meeting(() -> {}).limit()).contains(Limit.STATES);
        assertThat(meeting(() -> {
                            throw new OutOfMemoryError();
                        })
                        .limit())
                .contains(Limit.MEMORY);
        assertThat(meeting(() -> {
                            throw new TableFull("full");
                        })
                        .limit())
                .contains(Limit.ENCODING);
        assertThat(meeting(() -> new Numbering<String>(0).of("one too many")).limit())
                .contains(Limit.ENCODING);
    }
}
