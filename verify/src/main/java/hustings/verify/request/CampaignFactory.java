package hustings.verify.request;

import hustings.model.Algorithm;
import hustings.model.network.Configuration;
import hustings.verify.sweep.Job;

/** A service that {@code hustings-properties} provides, since campaigns need its generators. */
public interface CampaignFactory {
  /** A configuration of the kind that a program will meet. */
  Configuration sample(Request request, Algorithm<?, ?> program);

  Job campaign(Request request, Algorithm<?, ?> algorithm);
}
