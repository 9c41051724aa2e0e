package treeid.diagnostics.audit;

/** An end of the cable. In tree identify each drives only its own TPA, and the far end's is the near end's TPB. */
public enum End {
    NEAR,
    FAR;

    End other() {
        return this == NEAR ? FAR : NEAR;
    }

    /** The pair that this end drives, as it is called at the probe. */
    String pair() {
        return this == NEAR ? "TPA" : "TPB";
    }
}
