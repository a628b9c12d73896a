package hustings.verify.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.HaltException;
import hustings.model.Spec;
import hustings.model.network.Handlers;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.program.InProcess;
import hustings.verify.protocol.Question;
import hustings.verify.trace.SpecJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@link MutableNode}, which it gives the protocol's inputs, and whose effects it collects. */
final class NodeHost implements InProcess {
  private static final int FRAMES_SHOWN = 6;

  /** It is inheritable only so as to hear of each thread that a node makes. */
  private static final ThreadLocal<@Nullable NodeHost> CURRENT =
      new InheritableThreadLocal<>() {
        @Override
        protected @Nullable NodeHost childValue(@Nullable NodeHost parent) {
          if (parent != null && !NodeClassLoader.isInLogging()) {
            throw parent.escape("starts a thread");
          }
          return null;
        }
      };

  /** Ends a handler. An error gets past more of its catch clauses than an exception would. */
  static final class Unwind extends Error {
    private static final long serialVersionUID = 1L;
  }

  final SuppliedExecutor executor = new SuppliedExecutor(true);
  final TaskQueue tasks = new TaskQueue();
  final NodeClass type;

  private final List<Long> answered = new ArrayList<>();
  private JsonNode init = Json.object();
  private JsonNode disk = NullNode.instance;
  private ObjectNode reply = Json.object();
  private Question.Answers answers = Question.Answers.ZERO;
  private @Nullable MutableNode<Object> node;
  private @Nullable Spec spec;
  private KnownStates.@Nullable Point history;

  /** Why the handler was ended. It counts even if the handler caught the error. */
  private @Nullable RuntimeException ending;

  NodeHost(NodeClass type) {
    this.type = type;
  }

  static NodeHost current() {
    return Objects.requireNonNull(CURRENT.get(), "only Hustings can run a MutableNode");
  }

  /** Asks a node that is on no network for its spec. */
  Spec probe() {
    init = Json.object().put("id", 1);
    ((ObjectNode) init).set("peers", Wire.value(List.of(3, 2)));
    ((ObjectNode) init).set("members", Wire.value(List.of(1, 2, 3)));
    return within("spec()", () -> Objects.requireNonNull(type.make().spec(), "spec() is null"));
  }

  @Override
  public JsonNode reply(JsonNode input, Question.Answers given) {
    answers = given;
    answered.clear();
    reply = Json.object();
    String kind = input.path("type").asText();
    return within(
        "the handler of " + kind,
        () -> describe(kind.equals("init") ? begin(input) : handle(kind, input), input));
  }

  private <T> T within(String name, Supplier<T> code) {
    CURRENT.set(this);
    try {
      T result = Handlers.watched(name, code);
      if (ending == null) {
        return result;
      }
    } catch (HaltException | OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      ending = ending == null ? threw(e) : ending;
    } finally {
      CURRENT.remove();
    }
    throw ending;
  }

  private static Misbehaviour threw(Throwable thrown) {
    return new Misbehaviour(
        "the program threw " + Handlers.describe(thrown),
        Stream.of(thrown.getStackTrace())
            .filter(NodeClassLoader::isUsers)
            .limit(FRAMES_SHOWN)
            .map(
                frame ->
                    "at:      " + NodeClassLoader.place(frame) + ", in " + frame.getMethodName())
            .toList());
  }

  private MutableNode<Object> begin(JsonNode line) {
    init = line;
    disk = Wire.value(line.get("stored"));
    spec = type.spec();
    MutableNode<Object> fresh = type.make();
    node = fresh;
    fresh.setup();
    reply.set("declares", SpecJson.write(spec));
    reply.put("votes", fresh.votes()).put("stands", fresh.stands());
    return fresh;
  }

  private MutableNode<Object> handle(String kind, JsonNode input) {
    MutableNode<Object> self = Objects.requireNonNull(node);
    switch (kind) {
      case "start" -> self.onStart();
      case "receive" ->
          self.onMessage(type.payloads.read(input.path("message")), input.path("from").asLong());
      case "timeout" -> tasks.fire(input.path("name").asText());
      case "link-down" -> self.onLinkDown(input.path("peer").asLong());
      case "link-up" -> self.onLinkUp(input.path("peer").asLong());
      default -> self.onRound();
    }
    return self;
  }

  private JsonNode describe(MutableNode<Object> self, JsonNode input) {
    tasks.moveChangesTo(reply);
    reply.set("leader", Wire.value(Objects.requireNonNull(self.leader(), "leader() is null")));
    reply.put("candidate", self.candidate()).put("term", self.term());
    type.statics
        .changed()
        .ifPresent(
            field -> {
              throw end(
                  new Misbehaviour(
                      "the program changed the static field "
                          + field
                          + ", which all its nodes would share",
                      List.of(
                          "They run in one JVM. Make it a field of an object that the node holds.")));
            });
    history =
        type.known.after(
            history,
            input,
            answered,
            () -> type.state(self, tasks.waiting(), executor.isShutdown()));
    return reply.set("state", history.state);
  }

  long id() {
    return init.path("id").asLong();
  }

  List<Long> ids(String field) {
    return init.path(field).valueStream().map(JsonNode::asLong).toList();
  }

  long parameter(String name) {
    if (spec == null) {
      // A field initializer is asking, in a node that is made only to declare the parameters.
      return 1;
    }
    Long usual =
        Objects.requireNonNull(spec.parameters().get(name), "spec() declares no parameter " + name);
    return init.path("parameters").path(name).asLong(usual);
  }

  void send(String addressedBy, long address, Object message) {
    JsonNode json = payload(Objects.requireNonNull(message, "the message is null"));
    reply.withArrayProperty("send").addObject().put(addressedBy, address).set("message", json);
  }

  void store(@Nullable Object value) {
    disk = value == null ? NullNode.instance : payload(value);
    reply.set("stored", disk);
  }

  @Nullable Object stored() {
    return disk.isNull() ? null : type.payloads.read(disk);
  }

  private JsonNode payload(Object value) {
    try {
      return type.payloads.write(value);
    } catch (GraphReader.Unreadable e) {
      throw escape("sends or stores " + e.getMessage() + ", which cannot be copied");
    }
  }

  long ask(Question question) {
    try {
      long answer = answers.to(question);
      answered.add(answer);
      return answer;
    } catch (RuntimeException e) {
      throw end(e);
    }
  }

  /** What to throw when the node does something that no schedule can control. */
  Unwind escape(String deed) {
    return end(
        new Misbehaviour(
            "the program escaped the checker's control: " + NodeClassLoader.caller() + ": " + deed,
            List.of()));
  }

  private Unwind end(RuntimeException reason) {
    ending = ending == null ? reason : ending;
    return new Unwind();
  }
}
