package hustings.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A file on its way between the driver and a task. Results files compress many times over. */
final class CompressedFile implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] packed;
  private final boolean executable;

  CompressedFile(Path file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      Files.copy(file, out);
    }
    packed = bytes.toByteArray();
    executable = Files.isExecutable(file);
  }

  /** A file that is already there is replaced whole or not at all. */
  void unpackTo(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    Files.createDirectories(folder);
    Path part = file.resolveSibling(file.getFileName() + ".part");
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      Files.copy(in, part, StandardCopyOption.REPLACE_EXISTING);
    }
    part.toFile().setExecutable(executable);
    Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
