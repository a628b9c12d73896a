package hustings.cli.oracle;

import picocli.CommandLine.Command;

@Command(name = "validate")
public final class ValidateCommand {}
