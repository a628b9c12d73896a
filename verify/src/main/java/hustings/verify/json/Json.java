package hustings.verify.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The one JSON setup, and the opening of versioned files. */
public final class Json {
  /** How deep a program's reply may nest. A trace puts it deeper, and Jackson writes to 1,000. */
  public static final int DEEPEST_REPLY = 900;

  static final int DEEPEST_READ = 1100;
  static final int MOST_DIGITS = 100_000;

  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  private Json() {}

  /** Building a mapper is slow, and most commands need none. */
  private static final class Lazy {
    static final ObjectMapper MAPPER =
        JsonMapper.builder(
                JsonFactory.builder()
                    .streamReadConstraints(
                        StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST_READ)
                            .maxNumberLength(MOST_DIGITS)
                            .maxNameLength(Integer.MAX_VALUE)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .addModule(new SimpleModule().addDeserializer(JsonNode.class, new TreeReader()))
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

  /** How many arrays and objects lie around the innermost value. */
  public static int depth(JsonNode json) {
    int inner = 0;
    for (JsonNode item : json) {
      inner = Math.max(inner, depth(item));
    }
    return json.isContainerNode() ? inner + 1 : 0;
  }

  /** JSON text that UTF-8 can hold: a string may have half of a surrogate pair. */
  public static String encodable(String json) {
    return LONE_SURROGATE
        .matcher(json)
        .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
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
    try (InputStream in = Files.newInputStream(file)) {
      return require(mapper().readTree(in), file.toString(), format, version);
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new InvalidInputException(
          file + line + ": not valid JSON: " + SyntaxErrors.words(e), e);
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
              + (found.isMissingNode()
                  ? "no version"
                  : "version "
                      + found
                      + (found.isInt() ? "" : ", which is not written as a whole number"))
              + "; this release reads "
              + format
              + (version == 1 ? " version " : " versions 1 to ")
              + version);
    }
    return document;
  }
}
