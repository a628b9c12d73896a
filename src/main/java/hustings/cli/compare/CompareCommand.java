package hustings.cli.compare;

import picocli.CommandLine.Command;

@Command(name = "compare")
public final class CompareCommand {}
