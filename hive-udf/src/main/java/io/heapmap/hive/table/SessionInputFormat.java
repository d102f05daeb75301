package io.heapmap.hive.table;

import com.google.common.base.Throwables;
import io.heapmap.HeapmapException;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.ScanTask;
import io.heapmap.table.Table;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Plans and opens scans for {@link HeapmapInputFormat}. */
public final class SessionInputFormat implements InputFormat<NullWritable, HiveRow> {
    /** The size of the splits that a scan with this predicate, which may be null, cannot skip. */
    public static long bytesToScan(JobConf job, ExprNodeDesc predicate) throws IOException {
        return plan(job, Predicates.toFilter(predicate)).stream()
                .mapToLong(HeapmapSplit::getLength)
                .sum();
    }

    @Override
    public InputSplit[] getSplits(JobConf job, int hint) throws IOException {
        try {
            return plan(job, filter(job)).toArray(InputSplit[]::new);
        } catch (IOException | RuntimeException e) {
            // A fetch task takes any failure with this root cause for an empty table.
            if (Throwables.getRootCause(e) instanceof FileNotFoundException missing) {
                throw HeapmapException.concurrentChange("A file of the table is missing: " + missing.getMessage());
            }
            throw e;
        }
    }

    @Override
    public RecordReader<NullWritable, HiveRow> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
            throws IOException {
        HeapmapSplit.Work work = ((HeapmapSplit) split).work();
        boolean all = ColumnProjectionUtils.isReadAllColumns(job);
        List<Integer> needed = ColumnProjectionUtils.getReadColumnIDs(job);
        List<Integer> fields = IntStream.range(0, work.columns().size())
                .filter(field -> all || needed.contains(field))
                .boxed()
                .toList();
        return new HeapmapRecordReader(TableDefinition.of(job).open(job), work, fields, filter(job), reporter);
    }

    private static List<HeapmapSplit> plan(JobConf job, Filter filter) throws IOException {
        TableDefinition definition = TableDefinition.of(job);
        Table table = definition.open(job);
        // The files may have been replaced by some of other types since the table was created.
        List<Column> columns = DeclaredColumn.resolve(definition.columns(), table.columns());
        long splitSize = HiveConf.getLongVar(job, HiveConf.ConfVars.MAPRED_MAX_SPLIT_SIZE);
        Path location = new Path(definition.directory());
        return ScanTask.plan(table, filter, splitSize > 0 ? splitSize : Long.MAX_VALUE).stream()
                .map(task -> HeapmapSplit.of(location, new HeapmapSplit.Work(task, columns)))
                .toList();
    }

    private static Filter filter(JobConf job) {
        String predicate = job.getRaw(TableScanDesc.FILTER_EXPR_CONF_STR);
        return predicate == null
                ? Filter.ALL
                : Predicates.toFilter(SerializationUtilities.deserializeExpression(predicate));
    }
}
