package treeid.spark;

import treeid.contention.sweep.Backend;
import treeid.contention.sweep.Cluster;

/** The service. A process can be connected to one master at a time. */
public final class SparkCluster implements Cluster {
    private static final String LOG_SETTINGS = "log4j2.configurationFile";

    @Override
    public Backend connect(String master) {
        if (System.getProperty(LOG_SETTINGS) == null)
            System.setProperty(LOG_SETTINGS, "classpath:treeid/spark/log4j2.properties");
        return new SparkBackend(new Driver(MasterUrl.parse(master)));
    }
}
