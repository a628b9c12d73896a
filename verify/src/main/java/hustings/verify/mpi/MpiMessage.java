package hustings.verify.mpi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Opaque;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.List;

/**
 * A message between two ranks of the whole job.
 *
 * @param context three for each communicator: its own, its collectives', and that of the receipts
 *     for its synchronous sends
 * @param data in hexadecimal
 * @param shown the data as people read it
 */
record MpiMessage(
    int source,
    int to,
    int context,
    int tag,
    boolean synchronous,
    String call,
    String data,
    JsonNode shown)
    implements Wire.Custom, Opaque {
  /** What a receive or a probe takes, with -1 for any source or tag. */
  record Selector(int context, int source, int tag) {
    static Selector read(JsonNode json) {
      return new Selector(json.path(0).asInt(), json.path(1).asInt(), json.path(2).asInt());
    }

    static List<Selector> readAll(JsonNode json) {
      return json.valueStream().map(Selector::read).toList();
    }

    boolean takes(MpiMessage message) {
      return context == message.context
          && (source < 0 || source == message.source)
          && (tag < 0 || tag == message.tag);
    }

    @Override
    public String toString() {
      String from = source < 0 ? "any rank" : "rank " + source;
      return switch (context % 3) {
        case 0 -> (tag < 0 ? "any tag" : "tag " + tag) + " from " + from;
        case 1 -> from;
        default -> from + " to receive tag " + tag;
      };
    }
  }

  static MpiMessage read(int source, JsonNode item) {
    JsonNode send = item.path("send");
    return new MpiMessage(
        source,
        send.path(0).asInt(),
        send.path(1).asInt(),
        send.path(2).asInt(),
        send.path(3).asInt() != 0,
        item.path("call").asText(),
        item.path("data").asText(),
        item.path("shown"));
  }

  boolean isCollective() {
    return context % 3 == 1;
  }

  /** The line that gives it to a rank, once so many polls have failed. */
  JsonNode answer(int failures) {
    ArrayNode line = Json.array().add(failures).add(source).add(context).add(tag);
    return line.add(synchronous ? 1 : 0).add(data);
  }

  @Override
  public JsonNode toJson() {
    ObjectNode json =
        Json.object()
            .put("type", isCollective() ? call : context % 3 == 0 ? "tag-" + tag : "receipt");
    return data.isEmpty() ? json : json.set("data", shown);
  }

  @Override
  public String toString() {
    return Wire.text(this) + " from rank " + source;
  }
}
