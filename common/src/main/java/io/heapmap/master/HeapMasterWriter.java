package io.heapmap.master;

import io.heapmap.HeapmapException;
import io.heapmap.geometry.Rectangle;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.io.Text;

/** Writes {@code _master.heap} byte for byte as SpatialHadoop's FileMBR job does. */
final class HeapMasterWriter {
    private HeapMasterWriter() {}

    static void write(List<Statistics.Entry> files, OutputStream out) throws IOException {
        Map<Text, Summary> byName = new TreeMap<>(Comparator.<Text>naturalOrder());
        files.forEach(file -> byName.put(new Text(file.file().name()), file.summary()));
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        for (Map.Entry<Text, Summary> file : byName.entrySet()) {
            if (file.getValue().records() > 0) {
                writer.write(line(file.getKey(), file.getValue()));
            }
        }
        writer.flush();
    }

    private static String line(Text name, Summary summary) {
        if (!MasterLayout.readsBack(name.toString())) {
            throw HeapmapException.badData(
                    "A master cannot list '%s', whose name holds a line break, is in quotes, starts with a space, or ends with a space or comma; rename the file"
                            .formatted(name));
        }
        Rectangle box = summary.paddedBounds();
        return Math.abs((long) name.hashCode()) + "," + box.x1() + "," + box.y1() + "," + box.x2() + "," + box.y2()
                + "," + summary.records() + "," + summary.lineBytes() + "," + name + "\n";
    }
}
