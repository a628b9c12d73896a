package hustings.verify.networks.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import hustings.model.topology.Topology;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest extends NetworkFiles {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Oslo,São Luís\nSão Luís,Rome\n",
        "\uFEFFOslo,São Luís\r\nSão Luís,Rome",
        "Oslo,São Luís\rSão Luís,Rome\r",
        "# the \"core\n\nOslo,São Luís # fibre, new\n,\n% more\n  // and more\nSão Luís,Rome\n\n",
        "Source,Target\nOslo,São Luís\nSão Luís,Rome\n",
        "source,target\nOslo,São Luís\n\uFEFFsource,target\nSão Luís,Rome\n",
        "id,to,from,kind\n1,São Luís,Oslo,fibre\n2,Rome,São Luís,\"radio,\nslow\"\n",
        "Site A;Site B\nOslo;São Luís\nSão Luís;Rome\n",
        "van,naar,weight\nOslo,São Luís,1\nSão Luís,Rome,2\n",
        "sep=;\nOslo;São Luís;1,5\nSão Luís;Rome;2,25\n",
        "Oslo\tSão Luís\t1,5\nSão Luís\tRome\t2,5\n",
        "Oslo,\tSão Luís\nSão Luís,\tRome\n",
        "Oslo , São Luís ,\n São\u00A0Luís, \"Rome\" ,3e-2\n",
        "  Oslo   \"São Luís\"  1.5\n\"São Luís\" Rome 2 #slow\n",
        "Oslo \"São Luís\" 1,5\n\"São Luís\" Rome 2,5\n",
        "Oslo \"São Luís\" {}\n\"São Luís\" Rome {'weight': 2, 'kind': 'radio'}\n",
        "Oslo,São Luís\nSa\u0303o Lui\u0301s,Rome\n",
        "Oslo,São Luís\nSão Luís,Oslo\nSão Luís,Rome\nRome,São Luís\n"
      })
  void readsTheSameNetworkHoweverItIsSaved(String content) {
    Topology network = read("net.csv", content);
    assertThat(names(network)).containsExactly("Oslo", "São Luís", "Rome");
    assertThat(links(network)).containsExactly("Oslo|São Luís", "Rome|São Luís");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10 2\n2 1\n",
        "x y\n10 2\n2 1\n",
        "node1 node2\n10 2\n2 1\n",
        "a,b\n10,2\n2,1\n",
        "# FromNodeId\tToNodeId\n10\t2\n2\t1\n"
      })
  void ordersNumberedNodesByNumber(String content) {
    assertThat(names(read("net.txt", content))).containsExactly("1", "2", "10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b\nc d\n",
        "1 2\n3 4\n",
        "node1,node2\nnode3,node4\n",
        "hostA hostB\nhostC hostD\n",
        "source,target\nOslo,Rome\nLima,Quito\n"
      })
  void keepsAFirstLinkThatIsAComponentByItself(String content) {
    Topology network = read("net.txt", content);
    assertThat(network.nodes()).isEqualTo(4);
    assertThat(network.components().count()).isEqualTo(2);
  }

  @Test
  void keepsParallelLinksLoopsAndOddNames() {
    Topology network = read("net.csv", "a,Rack #1\na,Rack #1\nRack #1,a\na,a\na,a\n19\" rack,a\n");
    assertThat(links(network))
        .containsExactly("Rack #1|a", "Rack #1|a", "a|a", "a|a", "19\" rack|a");
  }

  static Stream<Arguments> doubtful() {
    return Stream.of(
        arguments("My backbone\na,b\nb,c\nc,d\n", 1, "two node names"),
        arguments("a,b\n\n# gap\nb;c\nc,d\n", 4, "separated as in the other rows"),
        arguments("a,b\nb,\n", 2, "two node names"),
        arguments("a,b\n#REF!,b\n", 2, "#REF!"),
        arguments("1 -> 2\n2 -> 3\n", 1, "two node names"),
        arguments("1: 2\n2: 3\n", 1, "ends in a separator"),
        arguments("Oslo Rome\nRome New York\n", 2, "quote a name"),
        arguments("hub Rome\nhub Router 2\n", 2, "3 cells, where line 1 has 2"),
        arguments("source,target\nWashington, DC,Boston\n", 2, "3 cells, where line 1 has 2"),
        arguments("source target weight\nNew York Boston\n", 2, "quote a name"),
        arguments("a,b,fibre\nc,d,copper\n", 1, "add a header row"),
        arguments("von,nach\nOslo,Rome\nRome,Lima\n", 1, "could be a link or a header"),
        arguments("x,y\na,b\nb,c\n", 1, "could be a link or a header"),
        arguments("a b\t3\nb c\t4\n", 1, "different separators"),
        arguments("a,b 3\nb,c 4\n", 1, "different separators"),
        arguments("4 3\n1 2\n2 3\n3 4\n", 1, "counts of the nodes and links"),
        arguments("0 1 0\n1 0 1\n0 1 0\n", 1, "adjacency matrix"),
        arguments("Oslo,Rome\nROME,Oslo\n", 2, "'ROME' looks like 'Rome'"),
        arguments("1,2\n2.0,1\n", 2, "'2.0' looks like '2'"),
        arguments("a,b\nb,c #west\n", 2, "could be a comment or part of a name"),
        arguments("a,b\nb,\"c\nc,d\n", 2, "quote is not closed"),
        arguments("a,b\nb,c\u001b[0m\n", 2, "control character"));
  }

  @ParameterizedTest
  @MethodSource("doubtful")
  void refusesWhatItCannotBeSureOf(String content, int line, String cause) {
    assertRefused("net.csv", content, line, cause);
  }

  @Test
  void refusesAFileThatIsEmptyForeignNotUtf8OrTooLarge() throws IOException {
    assertThatThrownBy(() -> read("net.csv", "# nothing\n")).hasMessageContaining("has no nodes");
    assertThatThrownBy(() -> read("net.adjlist", "0 1 2\n")).hasMessageContaining("are not read");
    for (Charset charset : List.of(ISO_8859_1, UTF_16)) {
      Path file = Files.writeString(folder.resolve("other.csv"), "São,Rio\n", charset);
      assertThatThrownBy(() -> NetworkFile.read(file)).hasMessageContaining("save it as UTF-8");
    }
    Path large = folder.resolve("large.csv");
    try (RandomAccessFile file = new RandomAccessFile(large.toFile(), "rw")) {
      file.setLength(NetworkFile.MAX_BYTES + 1L);
    }
    assertThatThrownBy(() -> NetworkFile.read(large)).hasMessageContaining("limit of 32 MiB");
  }

  @Test
  void numbersARingInTheDirectionThatItIsListed() {
    Topology ring = read("net.txt", "3 1\n2 4\n1 2\n4 3\n");
    assertThat(ring.isRing()).isTrue();
    assertThat(names(ring)).containsExactly("1", "2", "4", "3");
    assertThat(read("net.txt", "a a\n").isRing()).isTrue();
    assertThat(read("net.txt", "a b\na b\n").isRing()).isTrue();
    assertThat(read("net.txt", "a b\nb c\nc a\nd e\ne f\nf d\n").isRing()).isFalse();
    assertThat(read("net.txt", "a b\nb c\nc a\nc d\n").isRing()).isFalse();
  }
}
