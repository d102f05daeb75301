package io.heapmap.benchmarks;

/** A group of measurements that share their set-up. It needs a public constructor without arguments. */
public interface Suite {
    /** The word that selects it on the command line. */
    String name();

    void run(Workbench bench) throws Exception;
}
