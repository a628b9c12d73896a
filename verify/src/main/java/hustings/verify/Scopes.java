package hustings.verify;

import static java.util.stream.Collectors.joining;

import hustings.model.Algorithm;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts what a check covers into words. */
public final class Scopes {
  private static final int MOST_LISTED = 16;

  private Scopes() {}

  public static String describe(Configuration configuration) {
    return describe(configuration, configuration.topology().name(), ids(configuration.ids()));
  }

  /** With other words for the network and the ids. */
  public static String describe(Configuration configuration, String networks, String ids) {
    Conditions conditions = configuration.conditions();
    List<String> parts = new ArrayList<>();
    parts.add(configuration.spec().name() + " on " + networks);
    parts.add(ids);
    parts.add(starters(configuration.spec(), conditions.starters()));
    parts.addAll(faults(configuration.algorithm(), conditions));
    parts.addAll(damage(conditions.damage()));
    return String.join("; ", parts);
  }

  public static String ids(long[] ids) {
    return ids.length > MOST_LISTED
        ? "one order of " + ids.length + " ids"
        : "ids " + Arrays.stream(ids).mapToObj(Long::toString).collect(joining(","));
  }

  public static String starters(Spec spec, Starters starters) {
    return switch (starters.mode()) {
      case ANY -> spec.startsAll() ? "every node starts, each in its own time" : "any starters";
      case ALL -> "all nodes start before any delivery";
      case LISTED -> starters(spec, listed(starters));
    };
  }

  public static String listed(Starters starters) {
    return starters.nodes().size() > MOST_LISTED
        ? starters.nodes().size() + " starters"
        : "starters " + indexes(starters.nodes());
  }

  /** Words for some chosen starters, and what the other nodes do. */
  public static String starters(Spec spec, String chosen) {
    return spec.startsAll() ? chosen + " first, then every other node in its own time" : chosen;
  }

  /** The links, the timing, the fault budgets, and who need know the leader. */
  public static List<String> faults(Algorithm<?, ?> algorithm, Conditions conditions) {
    List<String> parts = new ArrayList<>();
    parts.add(
        switch (conditions.links()) {
          case FIFO -> "fifo links";
          case UNORDERED -> "unordered links";
          case LOSSY -> "links lose, repeat and reorder any message, until the calm";
        });
    if (algorithm.spec().rounds()) {
      parts.add("synchronous rounds");
    }
    if (handlesTimeouts(algorithm)) {
      Timing timing = conditions.timing();
      parts.add(
          timing.delay() == 0 ? "messages take no time" : "messages take up to " + timing.delay());
      if (timing.drift() > 0) {
        parts.add("timers drift by up to " + timing.drift() + "%");
      }
      if (timing.early()) {
        parts.add("timers may fire at any time, until the calm");
      }
    }
    Budget budget = conditions.budget();
    if (budget.isSpent()) {
      parts.add("no faults");
    }
    parts.addAll(budget.words());
    parts.addAll(terms(conditions));
    if (!algorithm.spec().announces()) {
      parts.add("only the winner need know");
    }
    conditions
        .selection()
        .parameters(algorithm.spec())
        .forEach((name, value) -> parts.add(name + "=" + value));
    parts.addAll(judged(algorithm, conditions.selection().properties()));
    return parts;
  }

  private static List<String> terms(Conditions conditions) {
    Terms terms = conditions.terms();
    List<String> chosen = conditions.selection().properties();
    String storm = "the storm reaches term " + terms.storm();
    if (!terms.isBounded()) {
      return List.of();
    }
    return chosen.isEmpty()
            || chosen.contains(Property.QUORUM.label())
            || chosen.contains(Property.SETTLING.label())
        ? List.of(
            storm,
            "the calm "
                + (terms.calmFrom() < terms.storm()
                    ? "begins by term " + terms.calmFrom() + " and "
                    : "")
                + "can settle within "
                + terms.settleWithin()
                + " more terms, given lucky coins")
        : List.of(storm);
  }

  /** Which properties are judged, and where, unless they are just the built-in ones. */
  private static List<String> judged(Algorithm<?, ?> algorithm, List<String> chosen) {
    Map<String, String> words = new LinkedHashMap<>();
    chosen.forEach(name -> words.put(name, name));
    for (Requirement<?> own : algorithm.properties()) {
      if (chosen.isEmpty() || chosen.contains(own.name())) {
        words.put(
            own.name(),
            own.name()
                + switch (own.when()) {
                  case ALWAYS -> " in every state";
                  case EVENTUALLY -> " once settled";
                  case SOMETIMES -> " in some state";
                });
      }
    }
    return words.isEmpty()
        ? List.of()
        : List.of(
            (chosen.isEmpty() ? "also judging " : "judging only ")
                + String.join(", ", words.values()));
  }

  private static boolean handlesTimeouts(Algorithm<?, ?> algorithm) {
    return Arrays.stream(algorithm.getClass().getMethods())
        .anyMatch(
            method ->
                method.getName().equals("timeout")
                    && method.getDeclaringClass() != Algorithm.class);
  }

  public static List<String> damage(Damage damage) {
    List<String> parts = new ArrayList<>();
    listed("failed leader at node ", damage.failed(), parts);
    listed("already crashed: node ", damage.crashed(), parts);
    listed("absent at first: node ", damage.absent(), parts);
    listed("already down: link ", damage.downLinks(), parts);
    return parts;
  }

  private static void listed(String label, List<Integer> indexes, List<String> parts) {
    if (!indexes.isEmpty()) {
      parts.add(label + indexes(indexes));
    }
  }

  private static String indexes(List<Integer> indexes) {
    return indexes.stream().map(Object::toString).collect(joining(","));
  }
}
