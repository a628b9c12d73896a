package hustings.verify.json;

import hustings.model.InvalidInputException;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words a failed read or write for the user. */
public final class FileErrors {
  private FileErrors() {}

  public static InvalidInputException cannot(String verb, Path file, IOException cause) {
    String why = String.valueOf(cause.getMessage());
    if (cause instanceof NoSuchFileException) {
      why = "no such file or folder";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (cause instanceof CharacterCodingException
        || cause instanceof CharConversionException) {
      why = "it is not UTF-8 text; save it as UTF-8";
    } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      why = failure.getReason();
    }
    return new InvalidInputException("cannot " + verb + " " + file + ": " + why, cause);
  }
}
