# Fresh Debian 12 systems in folders under $work, and commands inside them. Whatever a command
# mounts or starts is in private namespaces, and ends with it.
# shellcheck shell=bash disable=SC2016,SC2154

# The user tester has sudo, as on a machine of their own. No service may start.
make_base() {
    [ ! -d "$work/base" ] || return 0
    rm -rf --one-file-system "$work/new"
    unshare --mount debootstrap --variant=minbase bookworm "$work/new" ${MIRROR:+"$MIRROR"}
    prepare_base new
    mv "$work/new" "$work/base"
}

prepare_base() {
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$work/$1/usr/sbin/policy-rc.d"
    echo force-unsafe-io >"$work/$1/etc/dpkg/dpkg.cfg.d/quick"
    echo "127.0.0.1 localhost $(uname -n)" >"$work/$1/etc/hosts"
    install_in "$1" sudo
    as root "$1" 'useradd -m -s /bin/bash tester && chmod 1777 /dev/shm &&
        echo "tester ALL=NOPASSWD: ALL" >/etc/sudoers.d/tester'
}

# fresh SYSTEM
fresh() {
    rm -rf --one-file-system "${work:?}/$1"
    cp -a "$work/base" "$work/$1"
}

# as USER SYSTEM SHELL-LINE. The tests' Slurm needs the root to be a mount point.
as() {
    unshare --mount --pid --fork --kill-child sh -ec '
        mount --bind "$1" "$1"
        mount -t proc proc "$1/proc"
        mount -t sysfs -o ro sysfs "$1/sys"
        mount -t devpts -o gid=5,mode=620 devpts "$1/dev/pts"
        exec env -i /usr/sbin/chroot "$1" /sbin/runuser -l "$2" -c "$3"' \
        sh "$work/$2" "$1" "set -e; $3" </dev/null
}

# offline COMMAND...: with only a loopback of its own, for MPI and X.
offline() {
    export -f as
    work=$work unshare --net bash -ec 'ip link set lo up; "$@"' bash "$@"
}

# install_in SYSTEM PACKAGE...
install_in() {
    as root "$1" "DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends ${*:2}"
}

# clone_into SYSTEM: what git knows, as it is in the work tree, in ~tester/pca.
clone_into() {
    mkdir -p "$work/$1/home/tester/pca"
    git -C "$top" ls-files -z | tar -C "$top" --null -T - -c | tar -C "$work/$1/home/tester/pca" -x
    as root "$1" 'chown -R tester: ~tester/pca'
}

# main_job SYSTEM BINDIR PART...
main_job() {
    install -m 755 "$top/tests/packages/main_job.sh" "$top/example/primes.c" "$work/$1/srv"
    offline as tester "$1" "PATH='$2':\$PATH; /srv/main_job.sh ${*:3}"
}
