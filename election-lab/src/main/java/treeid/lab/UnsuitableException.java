package treeid.lab;

/** A network, a setting or a trace that an algorithm cannot take. The message is for the user. */
public final class UnsuitableException extends IllegalArgumentException {
    public UnsuitableException(String message) {
        super(message);
    }

    /** The index counts a trace's moves from 0. */
    public static UnsuitableException impossibleMove(int index, Profile profile) {
        return new UnsuitableException("step " + (index + 1) + " of the trace is not possible in " + profile.name()
                + " on this network; was it made for another?");
    }
}
