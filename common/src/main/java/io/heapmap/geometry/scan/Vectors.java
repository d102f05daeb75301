package io.heapmap.geometry.scan;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Whether vector instructions pay in this JVM. Where they are only emulated, they are many times slower than none. */
final class Vectors {
    /** The first Java to compile every operation that the scanners use. */
    private static final int FIRST_JAVA = 24;

    static final boolean FAST = Runtime.version().feature() >= FIRST_JAVA
            && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
            && System.getProperty("os.arch").equals("amd64")
            && System.getProperty("java.vm.name").endsWith("Server VM")
            && option("TieredStopAtLevel") == 4
            && option("UseAVX") >= 2;

    private Vectors() {}

    private static int option(String name) {
        return Integer.parseInt(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue());
    }
}
