package hustings.verify.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The one JSON setup, and the opening of versioned files. */
public final class Json {
  /** The largest document that is read whole. */
  public static final long MAX_FILE_BYTES = 256L << 20;

  private Json() {}

  /** Building a mapper is slow, and most commands need none. */
  private static final class Lazy {
    static final ObjectMapper MAPPER =
        JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .build();
  }

  public static ObjectMapper mapper() {
    return Lazy.MAPPER;
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /** Begins a document of a versioned format, such as {@code trace}. */
  public static ObjectNode document(String format, int version) {
    return object().put("format", "hustings-" + format).put("version", version);
  }

  /**
   * Reads a document of a versioned format.
   *
   * @throws InvalidInputException naming the cause, if it is anything else
   */
  public static JsonNode read(Path file, String format, int version) {
    try {
      if (Files.size(file) > MAX_FILE_BYTES) {
        throw new InvalidInputException(
            file + " is larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MiB");
      }
      return require(mapper().readTree(file.toFile()), file.toString(), format, version);
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new InvalidInputException(
          file + line + ": not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  /**
   * Checks a document's format, and that its version is no later than this. The format field may be
   * left out.
   */
  public static JsonNode require(JsonNode document, String source, String format, int version) {
    String expected = "hustings-" + format;
    if (!document.isObject() || !document.path("format").asText(expected).equals(expected)) {
      throw new InvalidInputException(source + " is not a Hustings " + format);
    }
    JsonNode found = document.path("version");
    if (!found.isInt() || found.intValue() < 1 || found.intValue() > version) {
      throw new InvalidInputException(
          source
              + " has "
              + (found.isMissingNode() ? "no version" : "version " + found)
              + "; this release reads "
              + format
              + (version == 1 ? " version " : " versions 1 to ")
              + version);
    }
    return document;
  }
}
