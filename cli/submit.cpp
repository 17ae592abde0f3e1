// `pca submit`: `pca collect` as a Slurm job, once for each rank.

#include "cli/collect_options.h"
#include "cli/commands.h"
#include "cli/job_options.h"

namespace pca {

int runSubmit(CommandLine& line) {
    JobOptions job(line);
    const CollectionSettings settings = parseCollectOptions(line);
    return job.submit({"collect"}, settings.command, settings.datafile);
}

}  // namespace pca
