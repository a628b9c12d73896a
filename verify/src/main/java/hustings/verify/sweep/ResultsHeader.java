package hustings.verify.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.Fingerprint;
import hustings.verify.Version;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The first line of a results file: which shard of which job it holds.
 *
 * @param build empty in a file of release 0.1.0
 * @param parts of the job's identity, the long ones as digests. Earlier releases have none
 */
record ResultsHeader(
    String release,
    String build,
    String job,
    Map<String, String> parts,
    String scope,
    String unit,
    long items,
    Shard shard) {
  private static final int VERSION = 1;

  /** A part this long is a digest, and means nothing to the user. */
  private static final int DIGEST = Fingerprint.ofText("").length();

  static ResultsHeader of(Job job, Shard shard) {
    Map<String, String> parts = new TreeMap<>(job.identity());
    parts.replaceAll((name, text) -> text.length() < DIGEST ? text : Fingerprint.ofText(text));
    return new ResultsHeader(
        Version.current(),
        Build.current(),
        Fingerprint.ofText(job.scope() + parts),
        parts,
        job.scope(),
        job.unit(),
        job.size(),
        shard);
  }

  static ResultsHeader read(JsonNode json) {
    Json.require(json, "it", "results", VERSION);
    Map<String, String> parts = new TreeMap<>();
    json.path("parts").forEachEntry((name, text) -> parts.put(name, text.asText()));
    return new ResultsHeader(
        Fields.text(json, "release"),
        json.has("build") ? Fields.text(json, "build") : "",
        Fields.text(json, "job"),
        parts,
        Fields.text(json, "scope"),
        Fields.text(json, "unit"),
        Fields.count(json, "items"),
        Shard.parse(Fields.text(json, "shard")));
  }

  JsonNode toJson() {
    return Json.document("results", VERSION)
        .put("release", release)
        .put("build", build)
        .put("job", job)
        .put("scope", scope)
        .put("unit", unit)
        .put("items", items)
        .put("shard", shard.toString())
        .set("parts", Wire.value(parts));
  }

  /** How this differs from another in anything but the shard's number; empty if it does not. */
  String difference(ResultsHeader other) {
    if (!release.equals(other.release)) {
      return "it was written by release " + release + ", not " + other.release;
    } else if (!build.equals(other.build)) {
      return "it was written by another build of Hustings " + release + ", from other sources";
    } else if (!scope.equals(other.scope)) {
      return "it is for '"
          + unlike(scope, other.scope)
          + "', not '"
          + unlike(other.scope, scope)
          + "'";
    } else if (!parts.equals(other.parts)) {
      return Stream.concat(parts.keySet().stream(), other.parts.keySet().stream())
          .distinct()
          .map(
              name ->
                  change(
                      name,
                      parts.getOrDefault(name, "not given"),
                      other.parts.getOrDefault(name, "not given")))
          .filter(words -> !words.isEmpty())
          .collect(Collectors.joining("; "));
    } else if (items != other.items) {
      return "it is for " + items + " " + unit + ", not " + other.items;
    } else if (!job.equals(other.job)) {
      return "the algorithm's code, the network or the options differ";
    }
    return shard.count() == other.shard.count()
        ? ""
        : "it is one of " + shard.count() + " shards, not of " + other.shard.count();
  }

  private static String change(String name, String was, String is) {
    if (was.equals(is)) {
      return "";
    }
    return Math.max(was.length(), is.length()) >= DIGEST
        ? "it differs in " + name
        : "it has " + was + " for " + name + ", not " + is;
  }

  /** The clauses of a scope that another lacks, or all of it if there are none. */
  private static String unlike(String scope, String other) {
    List<String> clauses = new ArrayList<>(List.of(scope.split("[,;] ", -1)));
    clauses.removeAll(List.of(other.split("[,;] ", -1)));
    return clauses.isEmpty() ? scope : String.join(", ", clauses);
  }
}
