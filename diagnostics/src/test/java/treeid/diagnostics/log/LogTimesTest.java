package treeid.diagnostics.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTimesTest {
    private static final String RESET = "firewire_ohci 0000:04:00.0: selfID 0: 807f8c52, phy 0";
    private static final LocalDateTime START = LocalDateTime.of(2023, 12, 31, 23, 59, 57);

    /** In a form, a date's pattern stands between carets. */
    private static String log(String form, Duration step) {
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < 7; i++) {
            LocalDateTime date = START.plus(step.multipliedBy(i));
            long micros = 50_000_000 + step.toNanos() / 1000 * i;
            long epoch = date.toEpochSecond(ZoneOffset.UTC);
            log.append(Pattern.compile("\\^(.*?)\\^")
                            .matcher(form)
                            .replaceAll(found -> DateTimeFormatter.ofPattern(found.group(1), Locale.US)
                                    .format(date))
                            .replace("UPTIME", micros / 1_000_000 + ".000000")
                            .replace("MICROS", String.valueOf(micros))
                            .replace("EPOCH", String.valueOf(epoch))
                            .replace("STEP", step.toSeconds() + ".000000")
                            .replace("RESET", RESET)
                            .replace("~", "\n"))
                    .append('\n');
        }
        return log.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[   UPTIME] RESET",
                "<6>[UPTIME] RESET",
                "[   UPTIME <    STEP>] RESET",
                "[<    STEP>] RESET",
                "[  +STEP] usb 1-1: other~[  +0.000000] a~[  +0.000000] b~[  +0.000000] c~[  +0.000000] d~[  +0.000000] RESET",
                "[^EEE MMM ppd HH:mm:ss yyyy^] RESET",
                "^yyyy-MM-dd'T'HH:mm:ss^,000000+01:00 RESET",
                "^EEE yyyy-MM-dd HH:mm:ss^ UTC pc kernel: RESET",
                "^MMM ppd HH:mm:ss^ pc kernel: RESET",
                "/var/log/syslog:^MMM ppd HH:mm:ss^ pc kernel: RESET",
                "^MMM dd HH:mm:ss^ pc Xorg[9]: [     1.234] (II) other~^MMM dd HH:mm:ss^ pc kernel: [UPTIME] RESET",
                "EPOCH.000000 pc kernel: RESET",
                "6,812,MICROS,-;RESET~ SUBSYSTEM=pci~ DEVICE=+pci:0000:04:00.0",
                "{~\"pri\": 6,~\"time\":    UPTIME,~\"msg\": \"RESET\"~},",
                "{\"MESSAGE\":\"RESET\",\"_BOOT_ID\":\"0a1b\",\"__REALTIME_TIMESTAMP\":\"EPOCH000000\"}"
            })
    void everyFormTellsAStormFromOneResetADay(String form) {
        ReadLog fast = ReadLog.of(log(form, Duration.ofSeconds(1)));
        assertThat(fast.kind()).isEqualTo("reset-storm");
        assertThat(fast.resets().subList(1, 7))
                .extracting(Reset::secondsSincePrevious)
                .containsOnly(OptionalDouble.of(1));
        ReadLog daily = ReadLog.of(log(form, Duration.ofDays(1)));
        assertThat(daily.kind()).isEqualTo("host-alone");
        assertThat(daily.resets().subList(1, 7))
                .extracting(Reset::secondsSincePrevious)
                .containsOnly(OptionalDouble.of(86_400));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^MMM ppd HH:mm:ss^ pc kernel: [    4.100000] RESET",
                "[    0.000000] Linux version 6.12.0~[    4.100000] RESET",
                "[^MMMdd HH:mm^] RESET",
                "-- Reboot --~[    4.100000] pc kernel: RESET",
                "{\"MESSAGE\":\"RESET\",\"_BOOT_ID\":\"EPOCH\",\"_SOURCE_MONOTONIC_TIMESTAMP\":\"4100000\"}"
            })
    void bootsOfAWeekAreNoStorm(String form) {
        ReadLog week = ReadLog.of(log(form, Duration.ofDays(1)));
        assertThat(week.kind()).isEqualTo("host-alone");
        assertThat(week.resets()).hasSize(7).allMatch(reset -> reset.problems().isEmpty());
    }

    @Test
    void dateOfAMailIsNotTheTimeOfItsLog() {
        assertThat(ReadLog.of("Date: Tue, 5 Mar 2024 10:01:40\n" + (RESET + "\n").repeat(7))
                        .kind())
                .isEqualTo("host-alone");
    }

    /** The dates show no year, and the two resets lie on the same day of it. */
    @Test
    void yearThatPassesInALongStretchOfOtherLinesIsCounted() {
        DateTimeFormatter syslog = DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US);
        LocalDateTime first = LocalDateTime.of(2022, 6, 1, 0, 0);
        int hours = 365 * 24;
        String log = IntStream.rangeClosed(0, hours)
                .mapToObj(hour -> syslog.format(first.plusHours(hour)) + " pc kernel: "
                        + (hour % hours == 0 ? RESET : "usb 1-1: other") + "\n")
                .collect(Collectors.joining());

        assertThat(ReadLog.of(log).resets().get(1).secondsSincePrevious().orElseThrow())
                .isBetween(365 * 86_400.0, 366 * 86_400.0);
    }

    @Test
    void stormMayBeginWithAResetThatHasNoTime() {
        ReadLog read = ReadLog.of(RESET + "\n" + log("[   UPTIME] RESET", Duration.ofSeconds(20)));
        assertThat(read.log().verdict().text()).contains("8 resets in a row (lines 1 to 8)");
    }

    @Test
    void cycleTimerWraps() {
        ReadLog read = ReadLog.of("127:4000:0000  Self-ID  807f8c52\n001:0000:0000  Self-ID  807f8c52\n");
        assertThat(read.resets().get(1).secondsSincePrevious()).hasValue(1.5);
    }
}
