package io.heapmap.launcher;

import java.io.IOException;
import java.net.BindException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;

/** The one address on which the launcher's servers listen. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private Loopback() {}

    /** The given port if it is free, or any free port for 0. */
    public static int freePort(int wanted) throws IOException {
        if (wanted < 0 || wanted > 65535) {
            throw new LauncherException("A port is from 0 to 65535, not " + wanted);
        }
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.ofLiteral(HOST), wanted));
            return socket.getLocalPort();
        } catch (BindException e) {
            throw new LauncherException(
                    "Cannot listen on port %d (%s); choose another with --port".formatted(wanted, e.getMessage()), e);
        }
    }

    public static URI http(int port) {
        return URI.create("http://" + HOST + ":" + port);
    }

    public static boolean answers(URI uri) {
        try {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
            connection.setReadTimeout(10_000);
            try {
                return connection.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                connection.disconnect();
            }
        } catch (IOException _) {
            return false;
        }
    }
}
