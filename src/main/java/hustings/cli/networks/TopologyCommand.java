package hustings.cli.networks;

import picocli.CommandLine.Command;

@Command(name = "topology")
public final class TopologyCommand {}
