package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.protocol.Reply;
import hustings.verify.trace.SpecJson;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Learns what a program declares. That comes in its reply to {@code init}, and so the first {@code
 * init} may be of a network that the program is not for.
 */
final class Declarations {
  private Declarations() {}

  /**
   * Asks the program.
   *
   * @param init sends {@code init}, for the network that a program with that spec would get
   */
  static Spec ask(Program program, Function<Spec, ProgramNode> init) {
    try {
      return declared(program, init, Json.object());
    } catch (BrokenProgramException first) {
      if (program.hasHung() || !program.revive()) {
        throw first;
      }
      // A program for hives may well fail on an init that has no coordinates.
      try {
        Spec spec = declared(program, init, Json.object().put("network", "hive"));
        if (spec.networks() == Networks.HIVE) {
          return spec;
        }
      } catch (BrokenProgramException | InvalidInputException second) {
        first.addSuppressed(second);
      }
      throw first;
    }
  }

  /** Promises that are given for it, with the parameters that it declares. */
  static Spec beside(Spec like, Program program, Function<Spec, ProgramNode> init) {
    Spec.Builder spec = like.variant(like.name());
    Reply reply = init.apply(like).initReply;
    JsonNode declares = reply.declares();
    // The helpers give no term unless it is declared, and every leader would seem to be of term 0.
    if (like.hasTerms()
        && reply.term() == null
        && !Wire.value(declares).path("leadership").equals(Wire.value(like.leadership()))) {
      throw new InvalidInputException(
          like.name()
              + " has terms, so the program must declare \"leadership\": \"per-term\", or give \"term\" in its reply to init");
    }
    JsonNode own =
        declares instanceof ObjectNode all
            ? all.deepCopy().retain("parameters", "properties")
            : null;
    declared(program, own).parameters().forEach(spec::parameter);
    return spec.build();
  }

  private static Spec declared(
      Program program, Function<Spec, ProgramNode> init, JsonNode assumed) {
    return declared(program, init.apply(read(assumed)).initReply.declares());
  }

  private static Spec declared(Program program, @Nullable JsonNode declares) {

    try {
      return read(Objects.requireNonNullElse(declares, Json.object()));
    } catch (InvalidInputException e) {
      throw program.broken("the program's \"declares\" is wrong: " + e.getMessage());
    }
  }

  private static Spec read(JsonNode declares) {
    Object unused = SpecJson.properties(declares);
    return SpecJson.read("program", declares).build();
  }
}
