package io.heapmap.storage;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The one form in which locations are compared, however they were spelled.
 *
 * @param store the scheme, host and port, or the bucket
 * @param names those of the path, once {@code ..} and local symbolic links are followed
 */
public record CanonicalLocation(String store, List<String> names) {
    private static final String LOCAL = "file://";
    private static final Map<String, Integer> DEFAULT_PORTS = Map.of("hdfs", 8020, "webhdfs", 9870, "swebhdfs", 9871);

    public CanonicalLocation {
        names = List.copyOf(names);
    }

    /** @throws NoSuchFileException if the way there has a link that leads nowhere */
    static CanonicalLocation of(URI qualified) throws IOException {
        String store = storeOf(qualified);
        return store.equals(LOCAL) ? at(store, realPath(qualified).toString()) : asSpelled(qualified);
    }

    /** A name node has many names. One that no name server knows is that of a highly available pair, and stays. */
    static URI withHostAddress(URI qualified) {
        if (qualified.getHost() == null
                || !DEFAULT_PORTS.containsKey(qualified.getScheme().toLowerCase(Locale.ROOT))) {
            return qualified;
        }
        try {
            String address = InetAddress.getByName(qualified.getHost()).getHostAddress();
            return new URI(qualified.getScheme(), null, address, qualified.getPort(), qualified.getPath(), null, null);
        } catch (UnknownHostException | URISyntaxException nameService) {
            return qualified;
        }
    }

    /** Without following links. */
    static CanonicalLocation asSpelled(URI qualified) {
        return at(storeOf(qualified), qualified.getPath());
    }

    static String storeOf(URI qualified) {
        String scheme = Locations.isS3(qualified) ? "s3" : qualified.getScheme().toLowerCase(Locale.ROOT);
        String authority =
                Objects.requireNonNullElse(qualified.getAuthority(), "").toLowerCase(Locale.ROOT);
        String defaultPort = ":" + DEFAULT_PORTS.get(scheme);
        return scheme + "://"
                + (authority.endsWith(defaultPort) ? authority.substring(0, authority.lastIndexOf(':')) : authority);
    }

    /** Whether the other is this one, or below it. */
    public boolean contains(CanonicalLocation other) {
        return namesDownTo(other).isPresent();
    }

    /** The way from here to a location that this one contains. */
    public Optional<List<String>> namesDownTo(CanonicalLocation other) {
        return store.equals(other.store)
                        && other.names.size() >= names.size()
                        && other.names.subList(0, names.size()).equals(names)
                ? Optional.of(other.names.subList(names.size(), other.names.size()))
                : Optional.empty();
    }

    private static CanonicalLocation at(String store, String path) {
        return new CanonicalLocation(store, Splitter.on('/').omitEmptyStrings().splitToList(path));
    }

    /** Follows the links of the part that exists; the rest is yet to be written. */
    private static Path realPath(URI uri) throws IOException {
        Path whole = Path.of(uri.getPath());
        for (Path start = whole; ; start = start.getParent()) {
            try {
                if (Files.exists(start, LinkOption.NOFOLLOW_LINKS)) {
                    return start.toRealPath().resolve(start.relativize(whole)).normalize();
                }
            } catch (NoSuchFileException missing) {
                // Unless it is a link to nowhere, a commit has moved it just now.
                if (Files.isSymbolicLink(start)) {
                    throw missing;
                }
            }
        }
    }
}
