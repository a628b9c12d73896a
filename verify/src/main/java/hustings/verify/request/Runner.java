package hustings.verify.request;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Watchdog;
import hustings.verify.conformance.Conformance;
import hustings.verify.conformance.ConformanceScope;
import hustings.verify.conformance.JavaImplementation;
import hustings.verify.logs.Validation;
import hustings.verify.mpi.MpiChecks;
import hustings.verify.scope.NetworkList;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Shrinker;
import hustings.verify.sweep.Job;
import hustings.verify.sweep.JobRunner;
import hustings.verify.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.ServiceLoader;
import java.util.Set;

/** Does what a request asks. The command line, suites and the Java API all come through here. */
public final class Runner {
  private static final int MOST_THREADS = 1024;

  private final Request request;
  private final RequestedScope scope;
  private final Progress progress;

  private Runner(Request request, Progress progress) {
    this.request = request;
    this.progress = progress;
    scope = new RequestedScope(request);
  }

  /**
   * Runs a request.
   *
   * @throws InvalidInputException if it makes no sense
   * @throws hustings.model.HaltException of another kind if the subject hangs or breaks; see {@link
   *     Response#stopped}
   */
  public static Response run(Request request, Progress progress) {
    Runner runner = new Runner(MpiRequests.completed(request), progress);
    return Watchdog.run(
        runner.limits().deadline(),
        request.find(Options.REPLY_TIMEOUT),
        () -> InvalidInputException.building(runner::respond));
  }

  private Response respond() {
    return switch (request.kind()) {
      case CHECK -> check();
      case RUN -> simulate();
      case CAMPAIGN -> campaign();
      case CONFORM -> conform();
      case VALIDATE -> validate();
    };
  }

  private Response check() {
    if (NetworkList.EVERY_RING.equals(request.find(Options.TOPOLOGY))) {
      return checkEveryRing(request.with(Options.TOPOLOGY, NetworkList.of("ring:4")));
    }
    try (Subject subject = Subject.open(request)) {
      Limits limits = limits();
      MpiChecks mpi = subject.mpi();
      if (mpi != null) {
        return finish(MpiRequests.job(request, mpi, limits), subject, limits);
      }
      Job job =
          CheckJob.of(
              subject.algorithm(),
              subject.networks(),
              scope.options(subject.algorithm()),
              request.get(Options.ENGINE),
              request.find(Options.JPF_HOME),
              subject::adapt,
              limits);
      return finish(job, subject, limits);
    }
  }

  private Response checkEveryRing(Request example) {
    try (Subject subject = Subject.open(example)) {
      Job job =
          CheckJob.ofEveryRing(
              subject.algorithm(),
              new RequestedScope(example).options(subject.algorithm()),
              request.get(Options.ENGINE),
              request.find(Options.JPF_HOME),
              subject::adapt);
      return finish(job, subject, limits());
    }
  }

  private Response simulate() {
    try (Subject subject = Subject.open(request)) {
      Limits limits = limits();
      Run run = new RequestedRun(request, subject.algorithm(), limits).run();
      Result result = run.result();
      Trace whole = result.trace();
      if (whole != null && request.get(Options.SHRINK)) {
        result = Shrinker.shrink(whole, limits).result(result.engine()).withScope(result.scope());
      }
      return Response.of(subject.qualify(result), run);
    }
  }

  private Response campaign() {
    CampaignFactory factory =
        ServiceLoader.load(CampaignFactory.class, Runner.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "a campaign needs hustings-properties on the class path"));
    try (Subject subject = Subject.open(request, factory::sample)) {
      Job job = new SpotChecked(factory.campaign(request, subject.algorithm()), subject);
      return finish(job, subject, limits());
    }
  }

  private Response finish(Job job, Subject subject, Limits limits) {
    return Response.of(
        subject.qualify(
            JobRunner.run(job, limits, request.get(Options.SHARD), request.find(Options.RESULTS))));
  }

  private Response conform() {
    if (request.isGiven(Options.PROGRAM) == request.isGiven(Options.IMPLEMENTATION)) {
      throw new InvalidInputException(
          "give either --program CMD or --algorithm ALG to compare with "
              + request.text(Options.ALG, "the reference"));
    }
    Algorithm<?, ?> own = request.find(Options.IMPLEMENTATION);
    Algorithm<?, ?> reference = request.get(Options.ALG);
    Conformance.Report report =
        Conformance.check(
            ConformanceScope.plan(reference, scope.options(reference)),
            () -> own == null ? Subject.program(request) : new JavaImplementation(own),
            limits());
    return Response.of(report.result(), report.difference());
  }

  private Response validate() {
    if (request.find(Options.TIMEOUTS) == Options.Timeouts.QUIET) {
      throw new InvalidInputException("logs have no clock, so --timeouts quiet cannot be checked");
    }
    Validation.Report report =
        Validation.check(
            request.get(Options.ALG),
            request.logs(),
            scope.logged(request.get(Options.ALG).spec()),
            progress);
    return new Response(report.result(), report.details(), null, null);
  }

  /** The limits, with the clock starting now. */
  private Limits limits() {
    int threads = request.get(Options.THREADS);
    long maxStates = request.get(Options.MAX_STATES);
    if (maxStates < 1) {
      throw new InvalidInputException("--max-states must be above 0");
    } else if (threads < 1 || threads > MOST_THREADS) {
      throw new InvalidInputException("--threads must be from 1 to " + MOST_THREADS);
    }
    Duration timeout = request.find(Options.TIMEOUT);
    Instant deadline = timeout == null ? Instant.MAX : Instant.now().plus(timeout);
    Set<Reduction> reductions =
        request.get(Options.NO_REDUCE) ? Set.of() : Set.of(Reduction.values());
    return new Limits(maxStates, deadline, threads, reductions, progress);
  }
}
