"""What `python -m tools.benchmark` measures. Each row is timed beside its baseline, in the same run."""
