package io.heapmap.trino.function;

import io.heapmap.geometry.FileMbr;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.Type;

/** A partial state travels as the result row of {@code try_st_file_mbr}, which holds all of it. */
public final class FileMbrStateSerializer implements AccumulatorStateSerializer<FileMbrState> {
    @Override
    public Type getSerializedType() {
        return MbrRows.TRY_FILE_MBR_TYPE;
    }

    @Override
    public void serialize(FileMbrState state, BlockBuilder out) {
        MbrRows.write(state.load(), out);
    }

    @Override
    public void deserialize(Block block, int index, FileMbrState state) {
        FileMbr mbr = state.load();
        mbr.clear();
        if (!block.isNull(index)) {
            MbrRows.merge(MbrRows.TRY_FILE_MBR_TYPE.getObject(block, index), mbr);
        }
        state.store();
    }
}
