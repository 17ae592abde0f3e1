#!/bin/bash
# Uses the PCA in PATH as a user would. Each argument names a part below.
# shellcheck disable=SC2016
set -Eeuo pipefail
trap 'echo "main_job: line $LINENO failed: $BASH_COMMAND" >&2' ERR
[ "$(id -u)" != 0 ]

example=$(dirname "$0")/primes.c
prefix=$(dirname "$(dirname "$(command -v pca)")")
cd "$(mktemp -d "$HOME/job.XXXXXX")"
export XDG_DATA_HOME=$PWD/data

# shows PATTERN COMMAND...
shows() {
    local output
    output=$("${@:2}")
    grep -Eq -- "$1" <<<"$output" || { echo "'${*:2}' shows no '$1': $output" >&2; return 1; }
}

use_command() {
    pca doctor
    shows '^isPrime,' eval 'pca report primes.pca --format csv | sed -n 2p'
    shows 'catchBreath' pca report primes.pca -q elapsed

    cat >steps.c <<'END'
#include <pca.h>
#include <unistd.h>
void neverCalled(void) {}
int main(void) {
    write(1, "12345", 5);
    pca_event("second");
    write(1, "1234567", 7);
}
END
    cc -g -I"$prefix/include" -o steps steps.c
    shows '^123451234567$' pca collect -q io -- ./steps
    shows '^second,7\b' pca report steps.pca --by event --metric bytes-written --format csv
    pca collect -q coverage -- ./steps >/dev/null
    shows '^FNDA:0,neverCalled$' pca export steps.pca --to lcov
    shows '^FNDA:1,main$' pca export steps.pca --to lcov
    shows '<svg' pca export primes.pca --to svg

    shows 'sampling' pca help glossary
    shows 'pca collect' man pca
    shows 'pca$' bash -c '. "$1/share/bash-completion/completions/pca"; complete -p pca' - "$prefix"
}

use_lacks_cairo() {
    shows 'install the package pca-cairo' eval '! pca export primes.pca --to png -o chart.png 2>&1'
}

use_pictures() {
    pca export primes.pca --to png -o chart.png
    shows 'PNG' head -c 4 chart.png
    pca export primes.pca --to pdf -o chart.pdf
    shows '^%PDF' head -c 4 chart.pdf
}

# opens TITLE PROGRAM [ARGUMENT]...
opens() {
    shows "$2" man "$2"
    xvfb-run -a bash -ec '"${@:2}" 2>complaints &
        timeout 120 xdotool search --sync --onlyvisible --name "$1" >/dev/null
        kill $!' bash "$@"
    ! grep . complaints
}

use_windows() {
    opens 'PCA Analyzer' pca-analyzer primes.pca
    opens 'PCA Collector' pca-collector -- ./primes
}

# measures_ranks MPI
measures_ranks() {
    cat >ranks.c <<'END'
#include <mpi.h>
int main(int count, char** words) {
    char text[100] = "";
    int rank;
    MPI_Init(&count, &words);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 1) MPI_Send(text, 100, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
    if (rank == 0) MPI_Recv(text, 100, MPI_CHAR, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}
END
    "mpicc.$1" -g -o ranks ranks.c
    rm -f ranks.pca
    OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated \
        OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader UCX_TLS=self,sm \
        timeout 300 pca collect -q mpi -o ranks.pca -- "mpirun.$1" -np 2 ./ranks
    shows '^1,0,100\b' \
        pca report ranks.pca -q messages --by send-rank,receive-rank --metric bytes --format csv
}

use_mpi() {
    measures_ranks openmpi
    measures_ranks mpich
}

# The user's own wrapper comes before the installed one.
use_own_wrapper() {
    shows "^$XDG_DATA_HOME/pca/mpi/libpca-mpi-" pca-mpi-wrapper mpicc.mpich
    measures_ranks mpich
}

cc -g -O1 -fno-inline -o primes "$example"
shows '^78498 primes' pca collect -- ./primes
for part; do "use_$part"; done
