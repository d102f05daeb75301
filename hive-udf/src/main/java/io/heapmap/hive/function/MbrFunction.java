package io.heapmap.hive.function;

import io.heapmap.geometry.InvalidGeometryException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** The bounding rectangle of one value. */
abstract class MbrFunction extends GenericUDF {
    private final String name;
    private final boolean lenient;
    private transient ArgumentScanner scanner;

    MbrFunction(String name, boolean lenient) {
        this.name = name;
        this.lenient = lenient;
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] types) throws UDFArgumentException {
        scanner = ArgumentScanner.ofGeometry(name, types);
        return MbrStructs.MBR.inspector();
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
        try {
            return MbrStructs.of(scanner.scan(new Object[] {arguments[0].get()}));
        } catch (InvalidGeometryException e) {
            if (lenient) {
                return null;
            }
            throw new HiveException(e.getMessage(), e);
        }
    }

    @Override
    public String getDisplayString(String[] children) {
        return getStandardDisplayString(name, children);
    }
}
