package treeid.serial.check;

/** What a rule that counts throws came to, and the episode that shows it. */
sealed interface CoinOutcome {
    record Held(String measured, Episode episode) implements CoinOutcome {}

    /** {@code excess} is how far a share lies from its chance. */
    record Broken(String expected, String seen, Episode episode, double excess) implements CoinOutcome {
        Broken(String expected, String seen, Episode episode) {
            this(expected, seen, episode, 1);
        }
    }

    /** Another rule ended the throwing. */
    record Blocked(Episode episode) implements CoinOutcome {}
}
