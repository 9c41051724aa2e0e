package treeid.serial.check;

import treeid.phy.Tx;
import treeid.serial.protocol.Status;

/** Where a tester swaps TPA and TPB, to see whether the rig has them swapped. */
enum Crossing {
    NONE,
    BOTH,
    INPUTS,
    OUTPUTS;

    Tx input(Tx drive) {
        return this == BOTH || this == INPUTS ? Tx.of(drive.tpb(), drive.tpa()) : drive;
    }

    Status output(Status status) {
        return this == BOTH || this == OUTPUTS ? status.crossed() : status;
    }
}
