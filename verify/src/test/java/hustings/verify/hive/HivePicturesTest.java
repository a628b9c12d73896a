package hustings.verify.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class HivePicturesTest {
  @Test
  void theManualShowsWhatTheCodeDraws(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path drawn)
      throws IOException {
    Path images = Path.of(System.getProperty("hustings.root"), "docs", "images");
    Map<String, String> pictures = HivePictures.all();
    for (Map.Entry<String, String> picture : pictures.entrySet()) {
      Files.writeString(drawn.resolve(picture.getKey()), picture.getValue());
    }
    for (String name : pictures.keySet()) {
      assertThat(images.resolve(name))
          .as("to update the pictures, copy them from %s", drawn)
          .hasSameTextualContentAs(drawn.resolve(name));
    }
  }
}
