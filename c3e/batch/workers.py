"""Run rows concurrently, holding only the ones in flight."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any

from c3e.batch.rows import Row
from c3e.errors import AccessError, InputError, ModelError, brief
from c3e.result import Result

Runner = Callable[[dict[str, Any]], Result]
Outcome = dict[str, Any]


def run_rows(
    rows: Iterable[Row], run: Runner, concurrency: int
) -> Iterator[list[tuple[Row, Outcome]]]:
    """Yield rows as they finish. After an `AccessError` none is started, and it is raised."""
    waiting = iter(rows)
    running: dict[Future[Outcome], Row] = {}
    denied: BaseException | None = None
    with ThreadPoolExecutor(concurrency) as pool:
        while True:
            for row in islice(waiting, 0 if denied else concurrency - len(running)):
                running[pool.submit(_outcome, row, run)] = row
            if not running:
                break
            finished = []
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                row = running.pop(future)
                if error := future.exception():
                    denied = error
                else:
                    finished.append((row, future.result()))
            yield finished
    if denied:
        raise denied


def _outcome(row: Row, run: Runner) -> Outcome:
    if row.problem:
        return {"error": row.problem, "error_kind": "input"}
    try:
        return run(row.request).model_dump(mode="json")
    except AccessError:
        raise
    except InputError as error:
        return {"error": str(error), "error_kind": "input"}
    except ModelError as error:
        best = error.result.model_dump(mode="json") if error.result else {}
        return {**best, "error": str(error), "error_kind": "model"}
    except Exception as error:  # One strange row must not cost the rest of the batch.
        cause = f"unexpected {type(error).__name__}: {brief(error)}; run it again, or report it"
        return {"error": cause, "error_kind": "model"}
