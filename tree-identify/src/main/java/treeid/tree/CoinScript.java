package treeid.tree;

import static treeid.support.InputException.quote;

import java.util.ArrayList;
import java.util.List;
import treeid.phy.Coin;
import treeid.support.InputException;
import treeid.support.Words;

/** A node's first throws, written {@code NODE=fast,slow}. */
public record CoinScript(String node, List<Coin> coins) {
    public static CoinScript parse(String text) {
        int equals = text.lastIndexOf('=');
        if (equals < 0) throw new InputException(quote(text) + " names no node; write NODE=fast,slow");
        List<Coin> coins = new ArrayList<>();
        for (String word : text.substring(equals + 1).split(",", -1))
            coins.add(Words.choice(word, Coin.values(), Coin::word));
        return new CoinScript(text.substring(0, equals), List.copyOf(coins));
    }

    public void stageIn(BringUp run) {
        run.stageCoins(node, coins);
    }
}
