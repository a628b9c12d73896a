package hustings.cli.oracle;

import picocli.CommandLine.Command;

@Command(name = "new")
public final class NewCommand {}
