package treeid.diagnostics.log;

import java.util.ArrayList;
import java.util.List;

/** Puts the times of a log's lines on one scale, and counts the boots. */
final class LogClock {
    /** Processors log slightly out of order. */
    private static final double DISORDER_SECONDS = 0.05;

    /** Syslog has whole seconds, and is written a little late. */
    private static final double CALENDAR_SLACK_SECONDS = 2;

    private static final int SAMPLED_LINES = 64;
    private static final double CYCLE_TIMER_SECONDS = 128;
    private static final double YEAR_SECONDS = 366 * 86_400.0;

    /** One of the clocks that a log may show. */
    private final class Source {
        double last = Double.NaN;
        double offset;

        /** A clock that is seen for the first time goes on from the present. */
        double scaled(double reading) {
            if (Double.isNaN(last)) offset = Double.isNaN(now) ? 0 : now - reading;
            last = reading;
            return reading + offset;
        }
    }

    private final List<String> unread = new ArrayList<>();
    private final Source calendar = new Source();
    private final Source uptime = new Source();
    private final Source cycleTimer = new Source();
    private double lastTrace = Double.NaN;
    private double now = Double.NaN;
    private String bootId = "";
    private long boot;
    private boolean summed;
    private boolean unused;

    /**
     * Reading a time costs more than all else in a long syslog. So a long stretch of lines from which no time is taken
     * is only sampled, which still shows its boots and years. A step counts from the line before, so each is read.
     */
    void see(String line) {
        unread.add(line);
        if (!Double.isNaN(Stamps.step(line))) catchUp();
        if (unread.size() < 2 * SAMPLED_LINES) return;
        advance(unread.get(0));
        unread.subList(0, SAMPLED_LINES).clear();
    }

    private void catchUp() {
        unread.forEach(this::advance);
        unread.clear();
    }

    private void advance(String line) {
        String id = Stamps.bootId(line);
        if (!id.isEmpty() && !id.equals(bootId)) {
            if (!bootId.isEmpty()) reboot();
            bootId = id;
        }
        double seconds = read(line);
        if (Double.isNaN(seconds)) return;
        now = seconds;
        unused = true;
    }

    private double read(String line) {
        double step = Stamps.step(line);
        if (!Double.isNaN(step)) {
            summed = true;
            return Double.isNaN(now) ? step : now + step;
        }
        double minute = Stamps.minute(line);
        if (!Double.isNaN(minute)) {
            // The seconds are not shown, so the steps may already have led into this minute.
            double start = dated(minute);
            return now > start && now < start + 60 ? now : start;
        }
        double date = Stamps.calendar(line);
        double sinceBoot = Stamps.uptime(line, !Double.isNaN(date));
        if (!Double.isNaN(sinceBoot)) return sinceBoot(sinceBoot, date);
        if (!Double.isNaN(date)) return dated(date);
        double trace = Stamps.trace(line);
        if (!Double.isNaN(trace)) {
            if (trace < lastTrace - DISORDER_SECONDS) reboot();
            lastTrace = trace;
            return trace + uptime.offset;
        }
        double cycle = Stamps.cycleTimer(line);
        if (Double.isNaN(cycle)) return cycle;
        if (cycle < cycleTimer.last - DISORDER_SECONDS) cycleTimer.offset += CYCLE_TIMER_SECONDS;
        return cycleTimer.scaled(cycle);
    }

    private double dated(double date) {
        // Syslog has no year, so New Year looks like a step back.
        if (calendar.last - date > YEAR_SECONDS / 2) calendar.offset += YEAR_SECONDS;
        return calendar.scaled(date);
    }

    /** The uptime is finer, but it stands still while the computer sleeps or is off. */
    private double sinceBoot(double reading, double date) {
        if (reading < uptime.last - DISORDER_SECONDS) reboot();
        if (Double.isNaN(uptime.last) && !Double.isNaN(lastTrace)) uptime.last = reading;
        double seconds = uptime.scaled(reading);
        if (Double.isNaN(date)) return seconds;
        if (!Double.isNaN(calendar.last)) {
            double byCalendar = dated(date);
            if (byCalendar > seconds + CALENDAR_SLACK_SECONDS) seconds = byCalendar;
        }
        uptime.offset = seconds - reading;
        calendar.last = date;
        calendar.offset = seconds - date;
        return seconds;
    }

    void reboot() {
        boot++;
        now = Double.NaN;
        lastTrace = Double.NaN;
        uptime.last = Double.NaN;
        uptime.offset = 0;
        calendar.last = Double.NaN;
    }

    /** The time for an entry. It may come from an earlier line, since mail wraps lines, but it serves only once. */
    LogTime take() {
        catchUp();
        LogTime moment = new LogTime(boot, unused ? now : Double.NaN, summed);
        unused = false;
        return moment;
    }

    /** The latest time. A trace that is appended to a dmesg may end before it. */
    LogTime end() {
        catchUp();
        double kernel = uptime.last + uptime.offset;
        return new LogTime(boot, kernel > now ? kernel : now, summed);
    }
}
