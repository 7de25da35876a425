#!/usr/bin/env bash
# A real SLURM on this machine alone, for tests: partitions cpu and gpu, and two pretend GPUs.
#   tools/one_node_slurm.sh start FOLDER && source FOLDER/env
#   tools/one_node_slurm.sh stop FOLDER
# Needs Debian's slurm-wlm and munge. All its files lie in FOLDER, and it listens on loopback.
set -euo pipefail
[[ $# = 2 && $1 =~ ^(start|stop)$ ]] || { echo "Usage: $0 start|stop FOLDER" >&2; exit 2; }
folder=$(realpath -m "$2")
export SLURM_CONF=$folder/slurm.conf PATH=$PATH:/usr/sbin

if [ "$1" = stop ]; then
  scancel --user "$(id -un)" || true
  for daemon in slurmd slurmctld munged; do
    pid=$(cat "$folder/$daemon.pid" 2>/dev/null) && kill "$pid" || continue
    for _ in {1..50}; do kill -0 "$pid" 2>/dev/null && sleep 0.1 || break; done
  done
  exit 0
fi

mkdir -p "$folder"/{state,spool,bin}
host=$(hostname -s)
port=$((20000 + RANDOM % 10000))
cat > "$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
TaskProlog=$folder/no_hub.sh
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
MinJobAge=86400
GresTypes=gpu
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=64000 Gres=gpu:pretend:2
PartitionName=cpu Nodes=$host Default=YES
PartitionName=gpu Nodes=$host
END
printf 'Name=gpu Type=pretend File=%s\n' /dev/null /dev/zero > "$folder/gres.conf"
# As on most clusters, a job cannot fetch a model.
printf '#!/bin/sh\necho export HF_HUB_OFFLINE=1\necho export HF_HUB_CACHE=%q\n' "$folder/no_models" \
  > "$folder/no_hub.sh"
# Snakemake's plugin drops SLURM_CONF inside a job, where srun needs it.
printf '#!/bin/sh\nSLURM_CONF=%q exec %q "$@"\n' "$SLURM_CONF" "$(command -v srun)" > "$folder/bin/srun"
chmod +x "$folder/no_hub.sh" "$folder/bin/srun"
printf 'export SLURM_CONF=%q PATH=%q:$PATH\n' "$SLURM_CONF" "$folder/bin" > "$folder/env"

mungekey --create --force --keyfile "$folder/munge.key"
munged --force --key-file="$folder/munge.key" --socket="$folder/munge.sock" \
  --pid-file="$folder/munged.pid" --log-file="$folder/munged.log" --seed-file="$folder/munged.seed"
slurmctld
slurmd
for _ in {1..60}; do
  [ "$(sinfo --noheader --format %T 2>/dev/null)" = idle ] && exit 0
  sleep 0.5
done
echo "The node did not come up. See the logs in $folder." >&2
"$0" stop "$folder"
exit 1
