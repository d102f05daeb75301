package io.heapmap.hive;

import io.heapmap.HeapmapException;
import io.heapmap.hive.table.HeapmapInputFormat;
import io.heapmap.hive.table.HeapmapMetaHook;
import io.heapmap.hive.table.HeapmapSerDe;
import io.heapmap.hive.table.SessionInputFormat;
import io.heapmap.hive.table.TableDefinition;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.InputEstimator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.mapred.JobConf;

/**
 * Read-only Hive tables in every heapmap format.
 *
 * <p>Two interfaces are left out on purpose. A handler that does not decompose predicates is given the whole predicate
 * while Hive still evaluates it, which is just what a {@link io.heapmap.table.Filter} asks for. A handler that offers no
 * statistics is never answered from them, and these files change without Hive's knowledge.
 */
public final class HeapmapStorageHandler extends DefaultStorageHandler implements InputEstimator {
    private static final String READ_ONLY =
            "heapmap tables are read-only in Hive; write map files with Trino's CREATE TABLE AS or INSERT";

    @Override
    public Class<HeapmapInputFormat> getInputFormatClass() {
        return HeapmapInputFormat.class;
    }

    @Override
    public Class<HeapmapSerDe> getSerDeClass() {
        return HeapmapSerDe.class;
    }

    @Override
    public HiveMetaHook getMetaHook() {
        return new HeapmapMetaHook(getConf());
    }

    @Override
    public void configureInputJobProperties(TableDesc table, Map<String, String> jobProperties) {
        TableDefinition.of(table.getProperties()).addTo(jobProperties);
    }

    @Override
    public void configureJobConf(TableDesc table, JobConf job) {
        // MapReduce gives all scans of one directory a single reader, with the last scan's table and filter.
        if (!HiveConf.getVar(job, HiveConf.ConfVars.HIVE_EXECUTION_ENGINE).equals("tez")) {
            throw HeapmapException.invalidRequest("heapmap tables need Tez; SET hive.execution.engine=tez");
        }
    }

    /** Without an estimate Hive would run every plain SELECT as a fetch task, which holds its rows in memory. */
    @Override
    public Estimation estimate(JobConf job, TableScanOperator scan, long remaining) throws HiveException {
        try {
            return new Estimation(
                    -1, SessionInputFormat.bytesToScan(job, scan.getConf().getFilterExpr()));
        } catch (IOException e) {
            throw new HiveException(e);
        }
    }

    @Override
    public void validateSinkDesc(FileSinkDesc sink) throws SemanticException {
        throw new SemanticException(READ_ONLY);
    }

    /** CREATE TABLE AS has no table yet whose sink could be validated. */
    @Override
    public void configureOutputJobProperties(TableDesc table, Map<String, String> jobProperties) {
        throw HeapmapException.invalidRequest(READ_ONLY);
    }
}
