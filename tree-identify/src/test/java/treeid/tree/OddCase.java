package treeid.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import treeid.phy.Length;
import treeid.phy.Time;
import treeid.phy.Timers;
import treeid.phy.bus.Bus;
import treeid.phy.bus.BusSettings;
import treeid.phy.bus.Setting;

/** A small bus with odd settings, all from one seed. It is kept as text, so that a failure can be run again by hand. */
record OddCase(String statements, String options, Optional<Time> until, long seed) {
    /** Anything goes: loops, plug events, cables to 300 m, tiny time-outs, unlike chips and an early end. */
    static OddCase wild(long seed) {
        return new Maker(seed).wild();
    }

    /** A tree of unlike chips, with cables on both sides of their safe bounds. */
    static OddCase mixedTree(long seed) {
        return new Maker(seed).mixedTree();
    }

    Bus bus(BusSettings.Stepping stepping) {
        return TestBus.inline(statements)
                .freeClocks()
                .options(options)
                .with(s -> s.with(Setting.ENGINE, stepping))
                .bus();
    }

    BringUp bringUp(BusSettings.Stepping stepping) {
        BringUp bringUp = BringUp.of(bus(stepping)).seed(seed);
        return until.map(bringUp::until).orElse(bringUp);
    }

    private static final class Maker {
        private static final long RESET_FS = Timers.RESET_TIME * Time.TICK_FS;

        private final long seed;
        private final SplittableRandom random;
        private final List<String> statements = new ArrayList<>();
        private final List<String> options = new ArrayList<>();
        private long lastEventFs;

        Maker(long seed) {
            this.seed = seed;
            random = new SplittableRandom(seed);
        }

        OddCase wild() {
            int size = oneIn(30) ? 1 : random.nextInt(2, oneIn(4) ? 6 : 4);
            nodes(size, true);
            int longestMetres = pick(5, 5, 70, 130, 300);
            boolean events = random.nextBoolean();
            boolean ring = size > 2 && oneIn(4);
            for (int node = 1; node < size; node++)
                cable(
                        ring ? node - 1 : random.nextInt(node),
                        node,
                        longestMetres,
                        events && !ring && random.nextBoolean());
            if (ring) {
                // It is opened just as, or soon after, its nodes report it. Those in the middle stay in T0 a little
                // longer.
                statements.add("n0 -- n" + (size - 1) + " ["
                        + event(false, 2 * RESET_FS + random.nextLong(600 * Time.TICK_FS)) + "]");
            } else if (oneIn(5)) {
                cable(random.nextInt(size), random.nextInt(size), longestMetres, events);
            }
            if (oneIn(4)) options.add("--initiator n" + random.nextInt(size));
            if (oneIn(5)) options.add("--config-timeout " + timeout());
            if (oneIn(2)) options.add("--force-root-timeout " + timeout());
            if (oneIn(8)) options.add("--p-fast " + pick("0", "0.95", "1"));
            options.add("--time-limit " + pick("168us", "200us", "350us", "450us"));
            return made(oneIn(4) ? Optional.of(new Time(moment())) : Optional.empty());
        }

        OddCase mixedTree() {
            int size = random.nextInt(2, 6);
            nodes(size, false);
            int longestMetres = pick(5, 20, 40, 80);
            for (int node = 1; node < size; node++) cable(random.nextInt(node), node, longestMetres, false);
            if (oneIn(2)) options.add("--initiator n" + random.nextInt(size));
            options.add("--time-limit 400us");
            return made(Optional.empty());
        }

        private OddCase made(Optional<Time> until) {
            options.add("--sync-ticks " + random.nextInt(5));
            if (oneIn(3)) options.add("--clocks locked");
            if (oneIn(2)) options.add("--waits spread");
            if (oneIn(2)) options.add("--start any");
            if (oneIn(5)) options.add("--edition 1995");
            return new OddCase(String.join("; ", statements), String.join(" ", options), until, seed);
        }

        private void nodes(int size, boolean wild) {
            boolean alike = wild && oneIn(3);
            for (int node = 0; node < size; node++) {
                List<String> own = alike ? new ArrayList<>() : chip();
                if (oneIn(8)) own.add("force_root=true");
                if (wild && oneIn(10)) own.add("config_timeout=\"" + timeout() + "\"");
                if (wild && oneIn(10)) own.add("ports=" + pick(6, 12));
                statements.add("n" + node + " " + own);
            }
        }

        private List<String> chip() {
            List<String> own = new ArrayList<>();
            if (oneIn(3)) own.add("edition=" + pick("1995", "\"1394a\""));
            if (oneIn(5)) own.add("fast=\"" + ticks(60) + "\"");
            if (oneIn(12)) own.add("fast=100ns..1us");
            if (oneIn(5)) own.add("slow=\"" + ticks(120) + "\"");
            if (oneIn(5)) own.add("backoff=\"" + ticks(60) + "/" + ticks(90) + "/" + ticks(120) + "\"");
            if (oneIn(3)) own.add("sync_ticks=" + random.nextInt(9));
            if (oneIn(3)) own.add("ppm=" + pick(-10_000, -100, 0, 37, 100, 10_000));
            if (oneIn(3)) own.add("phase=\"" + pick(0L, Time.TICK_FS - 1, random.nextLong(Time.TICK_FS)) + "fs\"");
            return own;
        }

        private void cable(int from, int to, int longestMetres, boolean events) {
            long anyFs =
                    random.nextLong(Length.parse(longestMetres + "m").delay().femtos());
            // No delay, and whole ticks, are where ties happen.
            List<String> own = new ArrayList<>(
                    List.of("delay=\"" + pick(0L, anyFs / Time.TICK_FS * Time.TICK_FS, anyFs, anyFs, anyFs) + "fs\""));
            if (oneIn(3)) own.set(0, "length=" + pick("0m", "0.5m", "2m") + ".." + longestMetres + "m");
            if (events) {
                boolean plugFirst = random.nextBoolean();
                long firstFs = moment();
                own.add(event(plugFirst, firstFs));
                long secondFs = oneIn(2) ? firstFs + Time.NANOSECOND_FS : Math.max(firstFs + 1, moment());
                if (oneIn(2)) own.add(event(!plugFirst, secondFs));
            }
            statements.add("n" + from + " -- n" + to + " " + own);
        }

        private String event(boolean plug, long momentFs) {
            lastEventFs = momentFs;
            return (plug ? "plug_at" : "unplug_at") + "=\"" + momentFs + "fs\"";
        }

        /** Handshakes and self-ID fill only a few hundred ticks after a reset, so most moments are aimed there. */
        private long moment() {
            long fs = switch (random.nextInt(8)) {
                case 0 -> pick(0L, lastEventFs, lastEventFs + Time.NANOSECOND_FS);
                case 1, 2 -> random.nextLong(3 * RESET_FS);
                case 3 -> RESET_FS + random.nextLong(100 * Time.TICK_FS);
                case 4 -> lastEventFs + RESET_FS + random.nextLong(600 * Time.TICK_FS);
                default -> RESET_FS + random.nextLong(600 * Time.TICK_FS);
            };
            return oneIn(4) ? fs / Time.TICK_FS * Time.TICK_FS : fs;
        }

        private String timeout() {
            return ticks(pick(3, 200, 15_000));
        }

        private String ticks(int most) {
            return Time.ofTicks(1 + random.nextInt(most)).exact();
        }

        private boolean oneIn(int count) {
            return random.nextInt(count) == 0;
        }

        @SafeVarargs
        private <T> T pick(T... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
