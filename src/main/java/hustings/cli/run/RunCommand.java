package hustings.cli.run;

import picocli.CommandLine.Command;

@Command(name = "run")
public final class RunCommand {}
