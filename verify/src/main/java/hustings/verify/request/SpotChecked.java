package hustings.verify.request;

import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.sweep.Job;
import java.util.Map;

/** A job that audits a program after each item, before a results file can store it as passed. */
record SpotChecked(Job job, Subject subject) implements Job {
  @Override
  public Result run(long item, Limits limits) {
    return subject.spotCheck(job.run(item, limits));
  }

  @Override
  public String scope() {
    return job.scope();
  }

  @Override
  public String unit() {
    return job.unit();
  }

  @Override
  public long size() {
    return job.size();
  }

  @Override
  public Map<String, String> identity() {
    return job.identity();
  }
}
