"""Measure C3E on public data sets, through its own graph. Run `python -m evals --help`."""
