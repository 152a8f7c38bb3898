"""A batch's own memory, with a stand-in for the graph. Run with `-m slow -s` for the figures."""

import json
import resource
import subprocess
import sys
import time

import pytest

from c3e.cli import batch, main
from c3e.result import Result, Usage


def stand_in(request):
    return Result(
        **{name: [] for name in ("claims", "controls", "rounds", "changes", "warnings")},
        **dict.fromkeys(("factuality", "adherence", "error")),
        summary=request["source"],
        status="passed",
        usage=Usage(),
        stop_reason="thresholds_met",
        models={},
    )


@pytest.mark.slow
def test_memory_is_flat(tmp_path):
    peaks = []
    for count in (10_000, 100_000):
        rows = tmp_path / f"{count}.jsonl"
        with rows.open("w") as file:
            for number in range(count):
                print(json.dumps({"id": number, "source": f"Bolt {number}. " * 90}), file=file)
        command = [sys.executable, "-m", "tests.test_batch_memory", "batch", rows, f"{rows}.out"]
        for run in ("first run", "resume"):
            started = time.perf_counter()
            done = subprocess.run([*command, f"--csv={rows}.csv"], capture_output=True, check=True)
            peaks.append(int(done.stdout))
            seconds = time.perf_counter() - started
            print(f"{count} rows, {run}: peak RSS {peaks[-1]}, {seconds:.1f} s")
    assert max(peaks) < 1.2 * min(peaks)


if __name__ == "__main__":
    batch.local_runner = lambda *_: stand_in
    assert main() == 0
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
