package org.apache.hadoop.io.compress;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Takes the place of Hadoop's class of this name, which needs libhadoop, so that Hadoop's readers and writers can be
 * the tests' oracle for Zstandard too. Both classes stream through the reference library, libzstd.
 */
public final class ZStandardCodec extends DefaultCodec {
    @Override
    public CompressionOutputStream createOutputStream(OutputStream target, Compressor unused) {
        return new CompressionOutputStream(target) {
            private OutputStream frame;

            @Override
            public void write(int value) throws IOException {
                frame().write(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                frame().write(bytes, offset, length);
            }

            @Override
            public void finish() throws IOException {
                frame().close();
                frame = null;
            }

            @Override
            public void resetState() {}

            private OutputStream frame() throws IOException {
                if (frame == null) {
                    frame = new ZstdOutputStream(new FilterOutputStream(target) {
                        @Override
                        public void close() {}
                    });
                }
                return frame;
            }
        };
    }

    @Override
    public CompressionInputStream createInputStream(InputStream source, Decompressor unused) throws IOException {
        return new CompressionInputStream(source) {
            private InputStream frame = new ZstdInputStream(source);

            @Override
            public int read() throws IOException {
                return frame.read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return frame.read(bytes, offset, length);
            }

            @Override
            public void resetState() throws IOException {
                frame.close();
                frame = new ZstdInputStream(source);
            }
        };
    }
}
