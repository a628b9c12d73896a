package hustings.verify.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
  @TempDir Path folder;

  private static Path write(Path root, String source, String compiled) throws IOException {
    Path sources = Files.createDirectories(root.resolve("META-INF/hustings-source/a"));
    Files.writeString(sources.resolve("A.java"), source);
    Files.writeString(Files.createDirectories(root.resolve("a")).resolve("A.class"), compiled);
    return root;
  }

  private static String build(Path path) throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {path.toUri().toURL()}, null)) {
      return Build.of(loader);
    }
  }

  @Test
  void dependsOnTheSourcesAlone() throws IOException {
    String here = build(write(folder.resolve("here"), "class A {\n}", "by one JDK"));
    Path jar = folder.resolve("from elsewhere.jar");
    try (FileSystem inside = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      write(inside.getPath("/"), "class A {\r\n}", "by another");
      Files.writeString(inside.getPath("META-INF/hustings-source/a/Deleted.java"), "stale");
    }
    assertThat(build(jar)).isEqualTo(here);
    assertThat(build(write(folder.resolve("edited"), "class A {\n int x; }", "by one JDK")))
        .isNotEqualTo(here);
  }
}
