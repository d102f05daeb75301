package io.heapmap.trino.function;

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

@AggregationFunction("try_st_file_mbr")
@Description("Like st_file_mbr, but skips and counts unreadable values")
public final class TryFileMbrAggregation {
    private TryFileMbrAggregation() {}

    @InputFunction
    @LiteralParameters("x")
    public static void text(
            @AggregationState FileMbrState state,
            @BlockPosition @SqlType("varchar(x)") ValueBlock block,
            @BlockIndex int position) {
        state.add(Encoding.VARCHAR, block, position, /* lenient= */ true);
    }

    @InputFunction
    public static void binary(
            @AggregationState FileMbrState state,
            @BlockPosition @SqlType(StandardTypes.VARBINARY) ValueBlock block,
            @BlockIndex int position) {
        state.add(Encoding.VARBINARY, block, position, /* lenient= */ true);
    }

    @InputFunction
    public static void geometry(
            @AggregationState FileMbrState state,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock block,
            @BlockIndex int position) {
        state.add(Encoding.GEOMETRY, block, position, /* lenient= */ true);
    }

    @InputFunction
    public static void bareNull(@AggregationState FileMbrState state, @SqlType("unknown") boolean value) {}

    @CombineFunction
    public static void combine(@AggregationState FileMbrState state, @AggregationState FileMbrState other) {
        state.merge(other);
    }

    @OutputFunction(MbrRows.TRY_FILE_MBR)
    public static void output(@AggregationState FileMbrState state, BlockBuilder out) {
        MbrRows.write(state.load(), out);
    }
}
