package hustings.cli.oracle;

import picocli.CommandLine.Command;

@Command(name = "vectors")
public final class VectorsCommand {}
