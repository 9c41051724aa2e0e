package treeid.cli.report;

import java.util.List;

/** A colour on white paper. One with a name has a counterpart for dark pages in figure.css. */
public record Colour(String name, int rgb) {
    public static final Colour PAPER = new Colour("paper", 0xFFFFFF);
    public static final Colour TEXT = new Colour("text", 0x1C1C1C);
    public static final Colour MUTED = new Colour("muted", 0x555555);
    public static final Colour AXIS = new Colour("axis", 0x8A8A8A);
    static final Colour GRID = new Colour("grid", 0xE6E6E6);
    public static final Colour ALARM = new Colour("alarm", 0xB3261E);
    static final Colour ALARM_TINT = new Colour("alarm-tint", 0xFDE7E4);

    /** After Okabe and Ito, whose colours stay apart for the colour-blind. */
    private static final List<Integer> CURVES =
            List.of(0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x444444, 0x882255);

    /** Viridis, which keeps its order in grey too, and has no red to mistake for a failure. */
    private static final List<Integer> SHADES =
            List.of(0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725);

    public static Colour curve(int index) {
        int turn = index % CURVES.size();
        return new Colour("curve" + turn, CURVES.get(turn));
    }

    /** The colour at a share of the way along a heat map's scale. */
    static Colour shade(double share) {
        double place = Math.max(0, Math.min(1, share)) * (SHADES.size() - 1);
        int below = Math.min((int) place, SHADES.size() - 2);
        int rgb = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int from = (SHADES.get(below) >> shift) & 0xFF;
            int to = (SHADES.get(below + 1) >> shift) & 0xFF;
            rgb |= (int) Math.round(from + (place - below) * (to - from)) << shift;
        }
        return new Colour("", rgb);
    }

    /** Black or white, whichever has more contrast with this by WCAG's measure. */
    Colour contrasting() {
        double luminance = 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
        return new Colour("", luminance > 0.179 ? 0x000000 : 0xFFFFFF);
    }

    private double linear(int shift) {
        double value = ((rgb >> shift) & 0xFF) / 255.0;
        return value <= 0.04045 ? value / 12.92 : StrictMath.pow((value + 0.055) / 1.055, 2.4);
    }
}
