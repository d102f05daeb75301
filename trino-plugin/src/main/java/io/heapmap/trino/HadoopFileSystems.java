package io.heapmap.trino;

import com.google.common.io.Closer;
import io.heapmap.storage.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A catalog's own file systems. Hadoop's shared cache would give every catalog the first one's configuration. */
final class HadoopFileSystems implements FileSystems, Closeable {
    private final Configuration configuration;
    private final Map<String, FileSystem> opened = new HashMap<>();

    HadoopFileSystems(HeapmapConfig config) {
        configuration = new Configuration();
        config.getHadoopConfigFiles().forEach(file -> configuration.addResource(new Path(file.toURI())));
    }

    Configuration configuration() {
        return configuration;
    }

    @Override
    public synchronized FileSystem of(Path path) throws IOException {
        URI uri = path.makeQualified(FileSystem.getDefaultUri(configuration), new Path("/"))
                .toUri();
        String key = uri.getScheme() + "://" + uri.getAuthority();
        FileSystem fileSystem = opened.get(key);
        if (fileSystem == null) {
            fileSystem = FileSystem.newInstance(uri, configuration);
            opened.put(key, fileSystem);
        }
        return fileSystem;
    }

    @Override
    public synchronized void close() throws IOException {
        try (Closer closer = Closer.create()) {
            opened.values().forEach(closer::register);
            opened.clear();
        }
    }
}
