package hustings.verify.networks.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DotTest extends NetworkFiles {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "graph { Łódź -- \"New York\" -- nodeB }",
        "\uFEFF/* a -- b */\r\nGRAPH g {\r\n# x\r\nŁódź--\"New York\";\r\n\"New York\"--nodeB\r\n} // end",
        "digraph { Łódź -> \"New York\" -> nodeB -> \"New York\" -> \"Łódź\" [weight=-1.5] }",
        "strict graph { Łódź -- \"New York\"; Łódź -- \"New York\"; nodeB -- \"New York\" }",
        "graph { Łódź; \"New York\"; nodeB; \"New York\" -- {Łódź nodeB} }",
        "graph { rankdir=LR; subgraph cluster0 { label=x; Łódź:e -- \"New \\\nYork\":p:w } \"New York\" -- nodeB }",
        "graph { node [label=\"\\N\"]; Łódź [label=\"\\N\"]; 1 [label=\"New\\nYork\"]; Łódź -- 1 -- nodeB [label=x] }",
        "graph { node [label=\"\"]; Łódź [label=<<b>x</b>>]; Łódź -- \"New York\" -- nodeB }"
      })
  void readsTheSameNetworkHoweverItIsWritten(String content) {
    assertThat(names(read("net.dot", content))).containsExactly("Łódź", "New York", "nodeB");
    assertThat(links(read("net.GV", content))).containsExactly("New York|Łódź", "New York|nodeB");
  }

  @Test
  void keepsParallelLinksLoopsAndLoneNodes() {
    String content = "graph { a -- b; a -- b; b -- b; c }";
    assertThat(links(read("net.dot", content))).containsExactly("a|b", "a|b", "b|b");
    assertThat(names(read("net.dot", content))).containsExactly("a", "b", "c");
  }

  @Test
  void readsListsOfNodesAndStatementsWithNoSemicolon() {
    assertThat(links(read("net.dot", "graph { k=v x -- {a b} -- y y -- z {a} -- {z} }")))
        .containsExactly("a|x", "b|x", "a|y", "b|y", "y|z", "a|z");
  }

  /** The links are those that Graphviz 2.43 finds. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          a -- {b, c} => a|b a|c
          a, b -- c => a|c b|c
          a -- {b b} => a|b
          a -- b, b => a|b a|b
          <a> -- b; a -- <c<i<j>>> => a|b a|c<i<j>>
          x -- {a -- b; {c}} => a|b a|x b|x c|x
          subgraph s {a b} c -- subgraph s {d} => a|c b|c c|d
          a -- "b" + "c" [x=1; y=2][z=3] => a|bc
          a -- b [key=1]; b -- a [key=1]; a -- b [key=2]; c => a|b a|b
          """)
  void readsGraphvizsWholeGrammar(String body, String links) {
    assertThat(links(read("net.dot", "graph { " + body + " }")))
        .containsExactlyInAnyOrder(links.split(" ", -1));
  }

  static Stream<Arguments> wrong() {
    return Stream.of(
        arguments("graph {\n a -- b\n}\ngraph { c }", 4, "follows the end of the graph"),
        arguments("graph {\n a -- b }\n b -- c\n}", 3, "follows the end of the graph"),
        arguments("graph {\n sw-1 -- sw-2 }", 2, "needs double quotes"),
        arguments("graph {\n 10.0.0.1 -- b }", 2, "needs double quotes"),
        arguments("graph {\n a -- New York\n}", 2, "needs double quotes"),
        arguments("graph {\n a -- \"b\n}", 2, "not valid DOT"),
        arguments("graph {\n a -- b\n c -- ;\n}", 3, "not valid DOT: expected a node at ';'"),
        arguments("graph {\n a -- b", 2, "not valid DOT"),
        arguments("graph {\n a [label] }", 2, "not valid DOT"),
        arguments("graph {\n New York -- a\n}", 2, "needs double quotes"),
        arguments("graph {\n a -- <b\n}", 2, "this < has no >"),
        arguments("Oslo -- Rome", 1, "Oslo"),
        arguments("graph " + "{".repeat(500), 1, "nest more than"));
  }

  @ParameterizedTest
  @MethodSource("wrong")
  void refusesWithTheLineAndCause(String content, int line, String cause) {
    assertRefused("net.dot", content, line, cause);
  }
}
