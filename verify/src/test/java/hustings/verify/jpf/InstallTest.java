package hustings.verify.jpf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallTest {
  @TempDir Path user;

  /** Only the file names matter to the search. */
  private Path layOut(String name) throws IOException {
    Path home = user.resolve(name);
    Files.createDirectories(home.resolve("build"));
    for (String file : List.of("jpf.properties", "build/jpf.jar", "build/jpf-classes.jar")) {
      Files.createFile(home.resolve(file));
    }
    return home;
  }

  private void site(String text) throws IOException {
    Files.writeString(
        Files.createDirectories(user.resolve(".jpf")).resolve("site.properties"), text);
  }

  @Test
  void theOptionComesBeforeTheVariableAndThatBeforeTheFile() throws Exception {
    Path option = layOut("option");
    Path variable = layOut("variable");
    Path registered = layOut("registered");
    site("jpf-core = ${user.home}/registered");

    assertThat(Install.find(option, variable.toString(), user, user).home()).isEqualTo(option);
    assertThat(Install.find(null, variable.toString(), user, user).home()).isEqualTo(variable);
    assertThat(Install.find(null, "", user, user).home()).isEqualTo(registered);
    assertThatThrownBy(() -> Install.find(null, user.resolve("typo").toString(), user, user))
        .hasMessageContainingAll("JPF_HOME names", "typo", "not a folder");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# JPF\r\n\r\njpf-core = ${user.home}/my jpf \r\nextensions=${jpf-core}\r\n",
        "jpf.home=${user.home}\njpf-core=${jpf.home}/my jpf",
        "old = C:\\users\n# note \\\njpf-core = ${config_path}${file.separator}..${none}/my jpf\njpf-core = /later",
        "é = ${user.home}\né+=/my j\\\n   pf\njpf-core = ${é}"
      })
  void readsTheSiteFileAsPeopleWriteIt(String text) throws Exception {
    Path home = layOut("my jpf");
    site(text);

    assertThat(Install.find(null, null, user, user).home().normalize()).isEqualTo(home);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "jpf-core=${jpf-core}${jpf-core}", "jpf-core=C:\\users", "jpf-core=\0"})
  void namesASiteFileThatIsWrong(String text) throws IOException {
    site(text);

    assertThatThrownBy(() -> Install.find(null, null, user, user))
        .isInstanceOf(JpfException.class)
        .hasMessageContainingAll("site.properties", "--jpf-home");
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    Path unbuilt = layOut("unbuilt");
    Files.delete(unbuilt.resolve("build/jpf.jar"));

    assertThatThrownBy(() -> Install.find(unbuilt, null, user, user))
        .hasMessageContaining("has no build/jpf.jar");
    assertThatThrownBy(() -> Install.find(null, null, user, user))
        .hasMessageContainingAll("not found", "--jpf-home", "JPF_HOME", "site.properties");
  }

  @Test
  void looksForTheSiteFileWhereJpfDoes() throws Exception {
    Path project = Files.createDirectories(user.resolve("project/module"));
    Files.writeString(project.resolve("site.properties"), "skin = plain");
    Files.writeString(layOut("jpf").resolve("site.properties"), "jpf-core = ${config_path}");
    assertThat(Install.find(null, null, project, user).home()).isEqualTo(user.resolve("jpf"));

    Path near = layOut("near");
    Files.writeString(user.resolve("project/site.properties"), "jpf-core = " + near);
    assertThat(Install.find(null, null, project, user).home()).isEqualTo(near);
  }

  @Test
  void onlyAJdk17RunsJpf() throws Exception {
    Path named = Files.createDirectory(user.resolve("jdk"));
    assertThat(Jdk.find(null, user, 17).home()).isEqualTo(user);
    assertThatThrownBy(() -> Jdk.find("", user, 25))
        .hasMessageContainingAll("Java 25", "JPF_JAVA_HOME");
    assertThatThrownBy(() -> Jdk.find(named.toString(), user, 17)).hasMessageContaining("no JDK");
    Files.writeString(named.resolve("release"), "JAVA_VERSION=\"21.0.17\"\n");
    assertThatThrownBy(() -> Jdk.find(named.toString(), user, 17))
        .hasMessageContaining("not Java 17");
    Files.writeString(named.resolve("release"), "JAVA_VERSION=\"17.0.15\"\n");
    assertThat(Jdk.find(named.toString(), user, 25).home()).isEqualTo(named);
  }
}
