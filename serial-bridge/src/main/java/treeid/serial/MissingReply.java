package treeid.serial;

import java.math.BigDecimal;
import java.util.List;
import treeid.serial.protocol.DroppedInput;
import treeid.serial.protocol.Message;
import treeid.support.Numbers;
import treeid.support.SettingNames;
import treeid.support.Words;

/** A request that got no reply in time, with what came instead. */
record MissingReply(
        Line line, boolean greeted, Message request, long timeoutNs, List<Message> others, Receiver.Debris debris) {
    /** The likeliest cause, for the user. */
    String cause() {
        String inTime = " within " + Numbers.exact(BigDecimal.valueOf(timeoutNs, 9)) + " s";
        if (line instanceof ProgramLine program && !program.attached())
            return "no program opened it and answered" + inTime;
        if (others.contains(request))
            return "the line echoes what it is sent; a loopback cable needs treeid rig serve at its other end";
        DroppedInput.WrongCrc damaged = debris.lastWrongCrc();
        if (damaged != null && damaged.message().answers(request)) {
            return "no good reply came" + inTime + ", but " + Words.count(debris.wrongCrcs(), "frame")
                    + " with a wrong CRC; the message " + damaged;
        }
        if (greeted) return "the rig stopped answering, with no good reply" + inTime + lateAdvice();
        if (!others.isEmpty())
            return "the rig does not answer the greeting as the protocol asks; it sent " + others.get(0);
        if (!debris.text().isEmpty()) return "text came" + inTime + ", but no answer to the greeting";
        if (debris.bytes() == 0) return "no answer to the greeting" + inTime + greetingAdvice();
        return Words.count(debris.bytes(), "byte") + " came" + inTime + ", but no good frame; "
                + (line instanceof ProgramLine
                        ? SettingNames.shown("frames") + " shows them"
                        : "the baud rate is probably wrong, or the board runs other firmware");
    }

    private String lateAdvice() {
        if (!others.isEmpty()) return "; to the request " + request + " it sent " + others.get(0);
        if (!debris.text().isEmpty()) return "";
        return "; if it is slow or at a breakpoint, raise " + SettingNames.shown("timeout")
                + (line instanceof ProgramLine ? "" : ", and otherwise check its power and its cable");
    }

    private String greetingAdvice() {
        return line instanceof ProgramLine
                ? "; check that the program reads bytes as they come, has the right CRC and flushes each reply,"
                        + " or raise " + SettingNames.shown("timeout") + " if it starts slowly"
                : "; check the firmware and its CRC, the wiring and the baud rate, and that no other program has the port open";
    }
}
