package hustings.verify.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.Fingerprint;
import hustings.verify.Version;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;

/**
 * The first line of a results file: which shard of which job it holds.
 *
 * @param build empty in a file of release 0.1.0
 */
record ResultsHeader(
    String release, String build, String job, String scope, String unit, long items, Shard shard) {
  private static final int VERSION = 1;

  static ResultsHeader of(Job job, Shard shard) {
    return new ResultsHeader(
        Version.current(),
        Build.current(),
        Fingerprint.ofText(job.identity()),
        job.scope(),
        job.unit(),
        job.size(),
        shard);
  }

  static ResultsHeader read(JsonNode json) {
    Json.require(json, "it", "results", VERSION);
    return new ResultsHeader(
        Fields.text(json, "release"),
        json.has("build") ? Fields.text(json, "build") : "",
        Fields.text(json, "job"),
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
        .put("shard", shard.toString());
  }

  /** How this differs from another in anything but the shard's number; empty if it does not. */
  String difference(ResultsHeader other) {
    if (!release.equals(other.release)) {
      return "it was written by release " + release + ", not " + other.release;
    } else if (!build.equals(other.build)) {
      return "it was written by another build of Hustings " + release + ", from other sources";
    } else if (!scope.equals(other.scope) || items != other.items) {
      return "it is for '" + scope + "', not '" + other.scope + "'";
    } else if (!job.equals(other.job)) {
      return "the algorithm's code, the network or the options differ";
    }
    return shard.count() == other.shard.count()
        ? ""
        : "it is one of " + shard.count() + " shards, not of " + other.shard.count();
  }
}
