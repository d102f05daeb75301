package io.heapmap.storage;

import io.heapmap.HeapmapException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Confines paths to the directories named by {@code heapmap.locations}. It never contacts a remote host. */
public final class AllowedLocations {
    private final URI defaultFileSystem;
    private final List<URI> roots;

    public AllowedLocations(Configuration configuration, List<String> locations) {
        this.defaultFileSystem = FileSystem.getDefaultUri(configuration);
        this.roots = locations.stream().map(Locations::parse).map(this::qualify).toList();
    }

    /** Refuses a path that is not below a root, once {@code ..} and local symbolic links are followed. */
    void check(Path path) throws IOException {
        URI target = qualify(path);
        for (URI root : roots) {
            if (contains(root, target)) {
                return;
            }
        }
        throw HeapmapException.notAllowed(
                "Location %s is outside heapmap.locations (.. and symbolic links are followed); move the data below one of %s or add its directory to that catalog property, as --data of ./heapmap does"
                        .formatted(
                                path,
                                roots.stream().map(AllowedLocations::asTyped).toList()));
    }

    private URI qualify(Path path) {
        return Locations.qualify(path, defaultFileSystem);
    }

    private static boolean contains(URI root, URI target) throws IOException {
        try {
            return CanonicalLocation.storeOf(root).equals(CanonicalLocation.storeOf(target))
                    && CanonicalLocation.of(root).contains(CanonicalLocation.of(target));
        } catch (NoSuchFileException danglingLink) {
            return false;
        }
    }

    /** A location takes {@code %20} literally, so a message must not spell a space that way. */
    private static String asTyped(URI uri) {
        return uri.getScheme() + "://" + Objects.requireNonNullElse(uri.getAuthority(), "") + uri.getPath();
    }
}
