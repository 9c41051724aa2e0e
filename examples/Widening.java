import java.util.ArrayList;
import java.util.List;
import treeid.phy.Coin;
import treeid.tree.FiniteBackoff;

/** A back-off rule that picks among two waits at first, then three, and from then on four. */
public class Widening extends FiniteBackoff {
    @Override
    protected List<Choice> choices(int throwsSoFar) {
        int waits = 2 + throwsSoFar;
        List<Choice> choices = new ArrayList<>();
        for (int wait = 1; wait <= waits; wait++) {
            Coin coin = wait == 1 ? Coin.FAST : Coin.SLOW;
            choices.add(new Choice(coin, 40 * wait, 1.0 / waits, Math.min(2, throwsSoFar + 1)));
        }
        return choices;
    }
}
