package hustings.verify.networks.files;

import hustings.model.InvalidInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's text as tokens, with one in view. The pattern's group {@code skip} is passed over. */
final class Tokens {
  private static final int MAX_DEPTH = 100;

  private final String format;
  private final String text;
  private final Matcher token;
  private final NetworkBuilder draft;
  private int start;
  private int end;
  private int line = 1;
  private int lineBefore = 1;
  private int depth;

  /** The text must end in a line feed. */
  Tokens(String format, Pattern pattern, String text, NetworkBuilder draft) {
    this.format = format;
    this.text = text;
    this.draft = draft;
    token = pattern.matcher(text);
    next();
  }

  boolean atEnd() {
    return start == text.length();
  }

  /** The line of the token in view, or of the last one. */
  int line() {
    return atEnd() ? lineBefore : line;
  }

  boolean continuesLine() {
    return line == lineBefore;
  }

  /** Whether the text after the token in view begins like this. */
  boolean isBefore(Pattern pattern) {
    return pattern.matcher(text).region(end, text.length()).lookingAt();
  }

  boolean touchesWord() {
    return start > 0 && Character.isLetterOrDigit(text.charAt(start - 1));
  }

  /** What a group of the pattern matched in the token in view. */
  @Nullable String group(String name) {
    return atEnd() ? null : token.group(name);
  }

  boolean is(String word) {
    return end - start == word.length() && text.regionMatches(true, start, word, 0, word.length());
  }

  /** Passes the token in view if it is this one, in either case. */
  boolean take(String word) {
    boolean found = is(word);
    if (found) {
      next();
    }
    return found;
  }

  void require(String word) {
    if (!take(word)) {
      throw expected("'" + word + "'");
    }
  }

  /** Reads the items between two brackets. */
  void within(String open, String close, Runnable item) {
    require(open);
    if (++depth > MAX_DEPTH) {
      throw draft.problem(line(), "brackets nest more than " + MAX_DEPTH + " deep");
    }
    while (!take(close)) {
      if (atEnd()) {
        throw expected("'" + close + "'");
      }
      item.run();
    }
    depth--;
  }

  /** Passes all from the bracket in view to its partner, and gives what lies between. */
  String bracketed(char open, char close) {
    for (int unclosed = 1; unclosed > 0; end++) {
      if (end == text.length()) {
        throw invalid("this " + open + " has no " + close);
      }
      unclosed += text.charAt(end) == open ? 1 : text.charAt(end) == close ? -1 : 0;
    }
    String inside = text.substring(start + 1, end - 1);
    next();
    return inside;
  }

  void next() {
    advance();
    lineBefore = line;
    while (!atEnd()) {
      if (!token.region(start, text.length()).lookingAt()) {
        throw invalid(
            text.charAt(start) == '"' ? rest() + " has no closing quote" : "cannot read " + rest());
      }
      end = token.end();
      if (token.start("skip") < 0) {
        return;
      }
      advance();
    }
  }

  private void advance() {
    for (; start < end; start++) {
      line += text.charAt(start) == '\n' ? 1 : 0;
    }
  }

  /** The rest of the line, for a message. */
  String rest() {
    return NetworkBuilder.quote(text.substring(start, text.indexOf('\n', start)));
  }

  InvalidInputException expected(String what) {
    return invalid("expected " + what + (atEnd() ? ", but the file ends" : " at " + rest()));
  }

  private InvalidInputException invalid(String cause) {
    return draft.problem(line(), "not valid " + format + ": " + cause);
  }
}
