package treeid.cli.report;

/** What a picture shows, as plain data that needs no fonts. */
public sealed interface Plot permits LinePlot, DotPlot, HeatMap, Panels {
    String title();
}
