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

    assertThat(Install.find(option, variable.toString(), user).home()).isEqualTo(option);
    assertThat(Install.find(null, variable.toString(), user).home()).isEqualTo(variable);
    assertThat(Install.find(null, "", user).home()).isEqualTo(registered);
    assertThatThrownBy(() -> Install.find(null, user.resolve("typo").toString(), user))
        .hasMessageContainingAll("JPF_HOME names", "typo", "not a folder");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# JPF\r\n\r\njpf-core = ${user.home}/my jpf \r\nextensions=${jpf-core}\r\n",
        "jpf.home=${user.home}\njpf-core=${jpf.home}/my jpf"
      })
  void readsTheSiteFileAsPeopleWriteIt(String text) throws Exception {
    Path home = layOut("my jpf");
    site(text);

    assertThat(Install.find(null, null, user).home()).isEqualTo(home);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "jpf-core=${jpf-core}${jpf-core}", "jpf-core=C:\\users", "jpf-core=\0"})
  void namesASiteFileThatIsWrong(String text) throws IOException {
    site(text);

    assertThatThrownBy(() -> Install.find(null, null, user))
        .isInstanceOf(JpfException.class)
        .hasMessageContainingAll("site.properties", "--jpf-home");
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    Path unbuilt = layOut("unbuilt");
    Files.delete(unbuilt.resolve("build/jpf.jar"));

    assertThatThrownBy(() -> Install.find(unbuilt, null, user))
        .hasMessageContaining("has no build/jpf.jar");
    assertThatThrownBy(() -> Install.find(null, null, user))
        .hasMessageContainingAll("not found", "--jpf-home", "JPF_HOME", "site.properties");
  }
}
