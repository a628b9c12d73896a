package hustings.verify.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import hustings.model.InvalidInputException;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.json.FileErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A results file that a run appends to, a line for each item as soon as it is done. */
final class ResultsFile implements AutoCloseable {
  private final Path path;
  private final FileChannel channel;
  private Map<Long, Result> stored = Map.of();

  private ResultsFile(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Begins a file, or resumes one. A file of anything else is refused and left as it is. */
  static ResultsFile open(Path path, ResultsHeader header) {
    try {
      Path folder = path.getParent();
      if (folder != null && Files.notExists(folder)) {
        Files.createDirectories(folder);
      }
      ResultsFile file = new ResultsFile(path, FileChannel.open(path, CREATE, READ, WRITE));
      try {
        file.begin(header);
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
      return file;
    } catch (IOException e) {
      throw FileErrors.cannot("write", path, e);
    }
  }

  private void begin(ResultsHeader header) throws IOException {
    if (channel.tryLock() == null) {
      throw new InvalidInputException(path + " is being written by another run");
    }
    if (channel.size() == 0) {
      write(header.toJson() + "\n");
      return;
    }
    StoredResults found = StoredResults.read(path, Channels.newInputStream(channel));
    if (!found.header().equals(header)) {
      String difference = found.header().difference(header);
      throw new InvalidInputException(
          "cannot resume from "
              + path
              + ": "
              + (difference.isEmpty()
                  ? "it is shard " + found.header().shard() + ", not " + header.shard()
                  : difference)
              + "; name another file, or delete it");
    }
    stored = found.byItem();
    channel.truncate(found.intactBytes()).position(found.intactBytes());
    ByteBuffer last = ByteBuffer.allocate(1);
    channel.read(last, found.intactBytes() - 1);
    if (last.get(0) != '\n') {
      write("\n");
    }
  }

  /** The result of an item that need not be done again. */
  @Nullable Result finished(long item) {
    Result result = stored.get(item);
    return result == null || result.verdict() == Verdict.INCONCLUSIVE ? null : result;
  }

  void append(long item, Result result) {
    try {
      write(ResultJson.write(item, result) + "\n");
    } catch (IOException e) {
      throw FileErrors.cannot("write", path, e);
    }
  }

  private synchronized void write(String text) throws IOException {
    Channels.newOutputStream(channel).write(text.getBytes(UTF_8));
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw FileErrors.cannot("write", path, e);
    }
  }
}
