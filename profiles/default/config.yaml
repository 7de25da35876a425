# Snakemake loads this by itself. Its `code` trigger goes by a script's modification time, so a
# fresh checkout would redo hours of reading; each rule has a hash of its code in `params` instead.
rerun-triggers: [mtime, params, input, software-env]
rerun-incomplete: true
