"""Speed, as ratios measured in one run. `python -m benchmarks` prints them; see docs/speed.md."""
