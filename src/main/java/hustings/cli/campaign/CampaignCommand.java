package hustings.cli.campaign;

import picocli.CommandLine.Command;

@Command(name = "campaign")
public final class CampaignCommand {}
