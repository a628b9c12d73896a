package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import hustings.model.Algorithm;
import hustings.model.network.Contents;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the reference's messages into an algorithm's own that are the same on the {@link Wire}. */
final class MessageReader {
  private static final TypeFactory TYPES = TypeFactory.defaultInstance();

  private final JavaType type;

  /**
   * The type or, if it is an open interface, its records that are declared beside it or in the
   * algorithm.
   */
  private final List<JavaType> forms;

  private final Map<Contents, Object> converted = new HashMap<>();

  MessageReader(Algorithm<?, ?> algorithm) {
    JavaType[] parameters =
        TYPES.findTypeParameters(TYPES.constructType(algorithm.getClass()), Algorithm.class);
    type = parameters.length == 2 ? parameters[1] : TypeFactory.unknownType();
    Class<?> raw = type.getRawClass();
    forms =
        Stream.concat(
                Stream.of(raw, algorithm.getClass())
                    .filter(host -> raw.isInterface() && !raw.isSealed())
                    .flatMap(host -> Stream.of(host.getNestMembers()))
                    .filter(member -> member.isRecord() && raw.isAssignableFrom(member))
                    .map(TYPES::constructType),
                Stream.of(type))
            .toList();
  }

  /**
   * The algorithm's own form of a message.
   *
   * @throws IllegalArgumentException if it has none
   */
  Object convert(Object message) {
    return type.getRawClass().isInstance(message)
        ? message
        : converted.computeIfAbsent(new Contents(message), unused -> read(Wire.message(message)));
  }

  private Object read(JsonNode json) {
    return forms.stream()
        .<Object>flatMap(form -> candidates(json, form))
        .filter(own -> Answer.sameValue(json, Wire.message(own)))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no " + type.getRawClass().getName() + " is written " + json));
  }

  /** The values of a type that some JSON may stand for. The caller keeps one that does. */
  private static Stream<?> candidates(JsonNode json, JavaType type) {
    Class<?> raw = type.getRawClass();
    if (raw.isEnum()) {
      return Stream.of(raw.getEnumConstants());
    } else if (raw.isSealed()) {
      return Stream.of(raw.getPermittedSubclasses())
          .flatMap(one -> candidates(json, TYPES.constructType(one)));
    } else if (raw.isRecord()) {
      return record(json, raw).stream();
    } else if (raw == OptionalLong.class) {
      return Stream.of(json.isNull() ? OptionalLong.empty() : OptionalLong.of(json.longValue()));
    } else if (raw == OptionalInt.class) {
      return Stream.of(json.isNull() ? OptionalInt.empty() : OptionalInt.of(json.intValue()));
    } else if (raw == Optional.class) {
      return Stream.of(
          json.isNull() ? Optional.empty() : value(json, type.containedTypeOrUnknown(0)));
    } else if (type.isCollectionLikeType()) {
      List<?> items =
          json.valueStream().flatMap(item -> value(item, type.getContentType()).stream()).toList();
      return Stream.of(raw == Set.class ? Set.copyOf(items) : items);
    }
    try {
      return Stream.ofNullable(Json.mapper().<Object>convertValue(json, type));
    } catch (IllegalArgumentException ofAnotherType) {
      return Stream.empty();
    }
  }

  private static Optional<?> value(JsonNode json, JavaType type) {
    return candidates(json, type)
        .filter(one -> Answer.sameValue(json, Wire.value(one)))
        .findFirst();
  }

  private static Optional<?> record(JsonNode json, Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Object[] values =
        Stream.of(components)
            .flatMap(
                part ->
                    value(json.path(part.getName()), TYPES.constructType(part.getGenericType()))
                        .stream())
            .toArray();
    if (values.length < components.length) {
      return Optional.empty();
    }
    try {
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return Optional.of(constructor.newInstance(values));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make a " + type.getName() + " of " + json, e);
    }
  }
}
