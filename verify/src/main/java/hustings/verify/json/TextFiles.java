package hustings.verify.json;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves what the user asked to have written. */
public final class TextFiles {
  private TextFiles() {}

  /** Writes a text file that the user asked for, making its folder if need be. */
  public static void save(Path file, String text) {
    try {
      Path folder = file.getParent();
      if (folder != null && Files.notExists(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(file, text);
    } catch (IOException e) {
      throw FileErrors.cannot("write", file, e);
    }
  }
}
