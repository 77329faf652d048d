#!/usr/bin/env bash
# Usage: unshare -n run_slurm.sh FOLDER    Runs a one-node Slurm, with no network but loopback, until stdin closes.
set -euo pipefail
folder=$1
host=$(hostname -s)

ip link set lo up
# Slurm's name lookups skip IPv4 unless some address other than 127.0.0.1 has it.
ip address add 127.0.0.2/8 dev lo

mkdir "$folder/state" "$folder/spool"
head -c 128 /dev/urandom >"$folder/munge.key"
chmod 600 "$folder/munge.key"
cat >"$folder/slurm.conf" <<EOF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$host NodeAddr=127.0.0.1 $(slurmd -C | grep -o 'CPUs=.*ThreadsPerCore=[0-9]*')
PartitionName=all Nodes=ALL Default=YES State=UP
EOF
export SLURM_CONF=$folder/slurm.conf

daemons=()
trap 'scancel --user=root || true; kill "${daemons[@]}"; wait' EXIT
munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" &
daemons+=($!)
for _ in {1..100}; do
  [[ -S $folder/munge.socket ]] || sleep 0.1
done
slurmctld -D &
daemons+=($!)
slurmd -D &
daemons+=($!)
cat >/dev/null
