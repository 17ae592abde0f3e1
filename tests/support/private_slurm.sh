#!/bin/bash
# Runs a one-node Slurm in the directory $1, and prints its state. It must be the first process of new
# network and PID namespaces: nothing outside can reach the daemons, and they all end with it.
set -eu
trap 'echo "state: ended"' EXIT
dir=$1
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
ip addr add 127.0.0.2/8 dev lo # getaddrinfo ignores IPv4 while 127.0.0.1 is the only address

host=$(hostname -s)
mkdir "$dir/state" "$dir/spool"
export SLURM_CONF=$dir/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/none
CredType=cred/none
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=32
PartitionName=test Nodes=ALL Default=YES State=UP
END
# No cgroup is used, but slurmd would look for some, and end if there are none.
echo CgroupPlugin=cgroup/v1 >"$dir/cgroup.conf"
# For clients that are to find no controller.
{ cat "$SLURM_CONF"; echo SlurmctldPort=6999; echo MessageTimeout=1; } >"$dir/down.conf"

slurmctld -D >"$dir/slurmctld.log" 2>&1 &
until scontrol ping >/dev/null 2>&1; do
    kill -0 $! || { cat "$dir/slurmctld.log" >&2; exit 1; }
    sleep 0.1
done
slurmd -D >"$dir/slurmd.log" 2>&1 &
until [[ $(sinfo -h -o %T) == idle ]]; do
    kill -0 $! || { cat "$dir/slurmd.log" >&2; exit 1; }
    sleep 0.1
done
echo "state: ready"
wait
