package io.heapmap.hive.function;

import io.heapmap.geometry.FileMbr;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.PTFPartition;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.LeadLagInfo;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.udf.ptf.BasePartitionEvaluator;
import org.apache.hadoop.hive.ql.udf.ptf.PTFRangeUtil;
import org.apache.hadoop.hive.ql.udf.ptf.Range;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Scans only the rows that a window's frame has gained. Hive would scan every frame whole, in quadratic time. */
final class GrowingFrames extends BasePartitionEvaluator {
    private final MbrStructs result;
    private final FileMbr frame = new FileMbr();
    private int start;
    private int end;

    GrowingFrames(
            FileMbrEvaluator evaluator,
            WindowFrameDef definition,
            PTFPartition partition,
            List<PTFExpressionDef> parameters,
            ObjectInspector resultType,
            boolean nullsLast) {
        super(evaluator, definition, partition, parameters, resultType, nullsLast);
        result = evaluator.result();
    }

    @Override
    public Object iterate(int row, LeadLagInfo leadLag) throws HiveException {
        Range wanted = PTFRangeUtil.getRange(winFrame, row, partition, nullsLast);
        if (row == 0 || wanted.getStart() != start || wanted.getEnd() < end) {
            frame.clear();
            start = wanted.getStart();
            end = start;
        }
        Object gained =
                calcFunctionValue(newRange(end, wanted.getEnd(), partition).iterator(), leadLag);
        MbrStructs.merge(gained, (StructObjectInspector) outputOI, frame);
        end = wanted.getEnd();
        return result.of(frame);
    }
}
