"""A batch's own memory, with a stand-in for the graph. Run with `-m slow -s` for the figures."""

import json
import re
import subprocess
import sys
from pathlib import Path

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
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_is_flat(tmp_path):
    peaks = []
    for count in (10_000, 100_000):
        rows = tmp_path / f"{count}.jsonl"
        with rows.open("w") as file:
            for number in range(count):
                print(json.dumps({"id": number, "source": f"Bolt {number}. " * 90}), file=file)
        command = [sys.executable, "-m", "tests.test_batch_memory", "batch", rows, f"{rows}.out"]
        peaks.append(int(subprocess.check_output([*command, "--concurrency=32"])))
        print(f"{count} rows: peak {peaks[-1]} kB")
    assert peaks[1] < 1.1 * peaks[0]


if __name__ == "__main__":
    batch.local_runner = lambda *_: stand_in
    assert main() == 0
    # Unlike getrusage, this does not count the parent's memory before the fork.
    print(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
