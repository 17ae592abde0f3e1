#!/bin/bash
# Installs PCA in each of the ways that docs/installing.md gives, each in a fresh Debian 12, and
# uses it there as an ordinary user. It changes nothing outside FOLDER.
# shellcheck disable=SC2016
set -euo pipefail

fail() {
    echo "check_packages: $*" >&2
    exit 1
}

[ $# -gt 0 ] || fail "usage: check_packages.sh FOLDER [deb | prefix | rpm | readme]..."
[ "$(id -u)" = 0 ] || fail "debootstrap and chroot need root"
top=$(readlink -f "$(dirname "$0")/../..")
work=$(readlink -m "$1")
shift
# shellcheck source=tests/packages/systems.sh
. "$top/tests/packages/systems.sh"

user_tools="gcc g++ libc6-dev man-db xauth xdotool xvfb"
mpi_tools="libmpich-dev libopenmpi-dev"

# Only what debian/control asks for is there to build with.
build_debs() {
    fresh builder
    clone_into builder
    as root builder 'DEBIAN_FRONTEND=noninteractive apt-get build-dep -qqy ~tester/pca'
    as tester builder 'cd pca; dpkg-buildpackage --no-sign'
    install_in builder lintian
    as tester builder 'lintian --fail-on error,warning pca_*.changes'
}

use_debs() {
    fresh deb
    cp "$work"/builder/home/tester/*.deb "$work/deb/opt"
    as root deb 'DEBIAN_FRONTEND=noninteractive apt-get install -qqy /opt/pca_*.deb'
    as root deb '! dpkg-query -W | grep -E "^lib(x11|xcb|xm4)"' || fail "pca depends on X"
    install_in deb gcc libc6-dev man-db
    main_job deb /usr/bin command lacks_cairo

    install_in deb "$user_tools $mpi_tools" '/opt/pca-{cairo,mpich,openmpi,windows}_*.deb'
    main_job deb /usr/bin pictures windows mpi own_wrapper

    as root deb 'apt-get purge -qqy pca; apt-get clean; rm /opt/*.deb'
    left=$(cd "$work/deb" && find . -path ./home -prune -o -print | grep -iE '[/-](lib)?pca([-._/]|$)') ||
        return 0
    fail "purging left $left"
}

check_deb() {
    build_debs
    use_debs
}

check_prefix() {
    local prefix='/home/tester/my tools'
    fresh prefix
    clone_into prefix
    install_in prefix "$user_tools $mpi_tools mpich"
    as tester prefix "cd pca; ./bootstrap packages build; autoreconf -i; mkdir build; cd build
        ../configure --prefix='$prefix'; make -j\$(nproc) install; cd; mv pca away"
    main_job prefix "$prefix/bin" command pictures windows mpi own_wrapper

    as tester prefix 'mv away pca; make -C pca/build uninstall'
    left=$(find "$work/prefix$prefix" -mindepth 1)
    [ -z "$left" ] || fail "uninstalling left $left"
}

# Debian's rpm builds the spec against Debian's libraries, with stand-ins for Fedora's MPI modules.
check_rpm() {
    fresh rpm
    clone_into rpm
    install_in rpm "rpm $mpi_tools"
    as tester rpm 'cd pca; ./bootstrap packages build; autoreconf -i; ./configure -q; make -s dist; cd
        dtl=dtl-$(sed -n "s/^%global dtl_version //p" pca/packaging/pca.spec)
        mkdir -p rpmbuild/SOURCES $dtl openmpi mpich
        cp -r /usr/include/dtl $dtl
        cp /usr/share/doc/libdtl-dev/copyright $dtl/COPYING
        tar -czf rpmbuild/SOURCES/$dtl.tar.gz $dtl
        mv pca/pca-*.tar.gz rpmbuild/SOURCES
        for mpi in openmpi mpich; do
            ln -s /usr/bin/mpicc.$mpi $mpi/mpicc
            printf "%s\n" "%_${mpi}_load PATH=$HOME/$mpi:\$PATH" "%_${mpi}_unload PATH=\${PATH#*:}"
        done >.rpmmacros
        rpmbuild -ba --nodeps pca/packaging/pca.spec'
    as tester rpm '! rpm -qpR rpmbuild/RPMS/*/pca-[0-9]*.rpm | grep -E "^lib(X|xcb|cairo)"' ||
        fail "pca depends on X"
    install_in rpm "$user_tools mpich"
    as root rpm 'rpm -i --nodeps --force-debian ~tester/rpmbuild/RPMS/*/*.rpm'
    main_job rpm /usr/bin command pictures windows mpi own_wrapper
}

# Inside a chroot the kernel gives an ordinary user no namespaces, so the tests of MPI and Slurm
# are skipped. Root runs those, and may skip none.
check_readme() {
    fresh readme
    clone_into readme
    as tester readme 'cd pca; ./bootstrap demo'
    as tester readme 'cd pca; ./bootstrap check' 2>&1 | tee "$work/readme/srv/check.log"
    as root readme 'cd ~tester/pca/build
        sed -n "s/^skip .* s  //p" /srv/check.log >/srv/skipped
        for runner in ./{unit,system,window}-tests; do
            $runner --list | grep -Fxf /srv/skipped | CI=true xargs -rd "\n" $runner
        done'
}

mkdir -p "$work"
make_base
[ $# -gt 0 ] || set -- deb prefix rpm readme
for check; do
    "check_$check"
    echo "check_packages: $check holds"
done
