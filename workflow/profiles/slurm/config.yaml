# For recordings of a few minutes and a study of some thousands. docs/guides/cluster.md says what grows.
executor: slurm
jobs: 200
retries: 2
keep-going: true
latency-wait: 60
default-resources:
  mem_mb: 4000
  runtime: 240 # Minutes
set-resources:
  recording:
    mem_mb: 2000
    runtime: 60
