package io.heapmap.hive.table;

import java.io.DataInput;
import java.io.DataOutput;
import org.apache.hadoop.io.Writable;

/**
 * Carries a row from the record reader to the SerDe, within one thread. It owns nothing, because Tez makes one for the
 * first reader of a group of splits and passes it to all the others.
 */
public final class HiveRow implements Writable {
    private Object[] fields;

    Object[] fields() {
        return fields;
    }

    void set(Object[] fields) {
        this.fields = fields;
    }

    @Override
    public void write(DataOutput out) {
        throw new UnsupportedOperationException("A row never leaves its task");
    }

    @Override
    public void readFields(DataInput in) {
        throw new UnsupportedOperationException("A row never leaves its task");
    }
}
