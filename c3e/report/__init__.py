"""A result, or a batch of them, as one self-contained HTML page."""

from c3e.report.batch import render_batch
from c3e.report.single import render_result

__all__ = ["render_batch", "render_result"]
