package hustings.cli.oracle;

import picocli.CommandLine.Command;

@Command(name = "conform")
public final class ConformCommand {}
