package hustings.verify.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words what is wrong with some JSON. The parser's own messages speak of its classes. */
public final class SyntaxErrors {
  private record Wording(String parsers, String ours) {}

  /** The first that fits is used. */
  private static final List<Wording> WORDINGS =
      List.of(
          new Wording("Unexpected end-of-input", "it ends too early"),
          new Wording("Trailing token", "more follows the end of the value"),
          new Wording("Duplicate field '(.{0,60}).*'", "the key '$1' is given twice"),
          new Wording(
              "Document nesting depth", "it nests more than " + Json.DEEPEST_READ + " deep"),
          new Wording(
              "Number value length", "a number has more than " + Json.MOST_DIGITS + " digits"),
          new Wording("Invalid UTF-8", "it is not UTF-8 text; save it as UTF-8"),
          new Wording("Non-standard token '(.*?)'", "JSON has no $1"),
          new Wording(
              "Unrecognized token '(.{0,60}?)'",
              "unexpected $1; text needs double quotes, and true, false and null are in lower case"),
          new Wording(
              "Illegal unquoted character",
              "a string holds a line break or a tab, or is not closed"),
          new Wording(
              "Unrecognized character escape|.*hex-digit for character escape",
              "a backslash in a string must be doubled"),
          new Wording(
              "Invalid numeric value|.* in numeric value",
              "a number is not written as JSON writes it"),
          new Wording("Unexpected character \\('[/#]'", "JSON has no comments"),
          new Wording(
              "Unexpected character \\('(['“”‘’])'",
              "unexpected $1; text needs plain double quotes"),
          new Wording(
              "Unexpected character \\('([}\\]])'",
              "unexpected $1; remove the comma before it, or add what is missing"),
          new Wording("Unexpected character.*expecting comma", "a comma is missing"),
          new Wording("Unexpected character.*expecting a colon", "a colon is missing"),
          new Wording("Unexpected character.*expecting double-quote", "a key needs double quotes"),
          new Wording(
              "Unexpected character.*\\bcode (160|8203|65279)\\b",
              "an invisible character is not a plain space"),
          new Wording("Unexpected (?:character \\(|close marker )'(.)'", "unexpected $1"));

  private SyntaxErrors() {}

  public static String words(JsonProcessingException problem) {
    String where =
        problem.getLocation() == null || problem.getLocation().getColumnNr() < 1
            ? ""
            : " (column " + problem.getLocation().getColumnNr() + ")";
    for (Wording wording : WORDINGS) {
      Matcher match =
          Pattern.compile("(?s)^(?:" + wording.parsers() + ").*")
              .matcher(problem.getOriginalMessage());
      if (match.matches()) {
        return match.replaceFirst(wording.ours()) + where;
      }
    }
    return "an unexpected character" + where;
  }
}
