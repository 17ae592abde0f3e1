// A real Slurm, of one node, for all tests of a runner. It starts when it is first needed, in a
// private network, and ends with the runner.
#pragma once

#include "tests/support/json.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace pca::test {

enum class Slurm {
    up,
    down,       // its commands find no controller
    forgetful,  // squeue knows no job, as it does five minutes after their end
    hanging,    // its commands never answer
    absent      // and so is all else in PATH
};

// The PATH in which sbatch, squeue, scancel and scontrol reach it so. Skips the test if need be.
std::string pathWith(Slurm slurm);

// Somebody with jobs of their own, and a directory to submit them from.
class Submitter {
public:
    Submitter();

    const Scratch& directory() const { return directory_; }
    Command pca(Words words, Slurm slurm = Slurm::up) const;

    std::string submit(Words words) const;  // what follows `pca submit`; returns the ID
    std::vector<Json> jobs(Slurm slurm = Slurm::up) const;
    Json job(const std::string& id, Slurm slurm = Slurm::up) const;
    Json await(const std::string& id, const std::string& status) const;

private:
    Scratch directory_;
};

// Neither tells PCA.
void releaseJob(const std::string& id);
void awaitEndInSlurm(const std::string& id);

}  // namespace pca::test
