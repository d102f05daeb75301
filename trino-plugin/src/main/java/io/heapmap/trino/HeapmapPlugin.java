package io.heapmap.trino;

import io.trino.spi.Plugin;
import io.trino.spi.connector.ConnectorFactory;
import java.util.List;

/** What the server loads from {@code plugin/heapmap}. */
public final class HeapmapPlugin implements Plugin {
    @Override
    public Iterable<ConnectorFactory> getConnectorFactories() {
        return List.of(new HeapmapConnectorFactory());
    }
}
