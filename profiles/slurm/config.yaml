# The account, the partitions and the GPU type are the `slurm` settings of the workflow's
# config.yaml. Each rule states its own memory and time, which grow with each attempt.
executor: slurm
jobs: 50
local-cores: 2               # For downloads and jobs of a few seconds, which stay off the queue.
retries: 2
keep-going: true
latency-wait: 60             # A shared file system may be slow to show a new file.
slurm-status-command: squeue # Unlike sacct, it needs no accounting database.
