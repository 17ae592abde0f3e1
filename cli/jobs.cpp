// `pca jobs`: the jobs that PCA submitted.

#include "cli/cluster_text.h"
#include "cli/commands.h"
#include "cli/job_options.h"
#include "cli/terminal.h"
#include "collector/jobs/job_actions.h"
#include "collector/jobs/slurm.h"
#include "common/catalog/row_named.h"

namespace pca {
namespace {

void cancel(const Job& job) {
    cancelJob(job);
    writeMessage("cancelled job " + job.id + "; what it has collected is kept");
}

void forget(const Job& job) {
    forgetJob(job);
    if (job.state.isActive()) {
        writeMessage("if job " + job.id + " has not ended, it goes on; 'scancel " + job.id +
                     "' ends it");
    }
}

struct Action {
    std::string_view name;
    void (*act)(const Job&);
    bool needsSlurm = true;
};

const std::vector<Action> actions{{"cancel", cancel},
                                  {"resubmit", [](const Job& job) { announce(resubmitJob(job)); }},
                                  {"forget", forget, false}};

void list(bool asJson) {
    std::vector<std::string> warnings;
    const std::vector<Job> jobs = currentJobs(&warnings);
    for (const std::string& warning : warnings) writeMessage("warning: " + warning);
    if (asJson || !jobs.empty()) return writeOutput(asJson ? jsonOf(jobs) : tableOf(jobs));
    writeMessage("there are no jobs. " + whyNoSlurm().value_or("'pca submit' starts one"));
}

}  // namespace

int runJobs(CommandLine& line) {
    bool asJson = false;
    declareFormat(line, asJson);
    const std::vector<std::string> operands = line.parse();
    if (operands.empty()) {
        list(asJson);
        return 0;
    }
    const Action& action = rowNamed(actions, operands.front(), "action");
    if (operands.size() == 1) throw UsageError("the job's ID is missing; 'pca jobs' lists them");
    const std::vector<Job> jobs = action.needsSlurm ? currentJobs() : savedJobs();
    int status = 0;
    for (std::size_t at = 1; at < operands.size(); ++at) {
        try {
            action.act(jobCalled(jobs, operands[at]));
        } catch (const Error& failure) {
            writeMessage(failure.what());
            status = exitUnreadable;
        }
    }
    return status;
}

}  // namespace pca
