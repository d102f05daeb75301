package io.heapmap.trino.function;

import io.airlift.slice.Slice;
import io.heapmap.geometry.FileMbr;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.LiteralParameters;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;

@AggregationFunction("st_file_mbr")
@Description("The bounding rectangle, count and size of a set of geometries")
public final class FileMbrAggregation {
    private FileMbrAggregation() {}

    @InputFunction
    @LiteralParameters("x")
    public static void text(
            @AggregationState FileMbrState state,
            @BlockPosition @SqlType("varchar(x)") ValueBlock block,
            @BlockIndex int position) {
        state.add(Encoding.VARCHAR, block, position, /* lenient= */ false);
    }

    @InputFunction
    public static void binary(
            @AggregationState FileMbrState state,
            @BlockPosition @SqlType(StandardTypes.VARBINARY) ValueBlock block,
            @BlockIndex int position) {
        state.add(Encoding.VARBINARY, block, position, /* lenient= */ false);
    }

    @InputFunction
    public static void geometry(
            @AggregationState FileMbrState state,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock block,
            @BlockIndex int position) {
        state.add(Encoding.GEOMETRY, block, position, /* lenient= */ false);
    }

    @InputFunction
    public static void bareNull(@AggregationState FileMbrState state, @SqlType("unknown") boolean value) {}

    @InputFunction
    public static void point(
            @AggregationState FileMbrState state,
            @SqlType(StandardTypes.DOUBLE) double x,
            @SqlType(StandardTypes.DOUBLE) double y) {
        state.add(state.scanner().point(x, y), FileMbr.NO_SIZE);
    }

    @InputFunction
    public static void rectangle(
            @AggregationState FileMbrState state,
            @SqlType(StandardTypes.DOUBLE) double x1,
            @SqlType(StandardTypes.DOUBLE) double y1,
            @SqlType(StandardTypes.DOUBLE) double x2,
            @SqlType(StandardTypes.DOUBLE) double y2) {
        state.add(state.scanner().rectangle(x1, y1, x2, y2), FileMbr.NO_SIZE);
    }

    @InputFunction
    public static void line(
            @AggregationState FileMbrState state,
            @SqlType(StandardTypes.VARCHAR) Slice line,
            @SqlType(StandardTypes.VARCHAR) Slice shape) {
        state.add(state.scanner().line(line, shape), FileMbr.textSize(line.length()));
    }

    @CombineFunction
    public static void combine(@AggregationState FileMbrState state, @AggregationState FileMbrState other) {
        state.merge(other);
    }

    @OutputFunction(MbrRows.FILE_MBR)
    public static void output(@AggregationState FileMbrState state, BlockBuilder out) {
        MbrRows.write(state.load(), out);
    }
}
