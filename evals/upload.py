"""Send a run's file to LangSmith. This is the only command that uploads anything."""

import argparse
import hashlib
import json
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

from langsmith import Client
from langsmith.utils import LangSmithError, get_env_var

from c3e.errors import InputError
from evals.records import RunFile
from evals.table import experiment_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.jsonl")


def run(args: argparse.Namespace) -> int:
    file = RunFile.read(args.file)
    if not file.rows:
        raise InputError(f"{args.file} has no rows; run the experiment first")
    if not get_env_var("API_KEY"):
        raise InputError("there is no LangSmith key; set LANGSMITH_API_KEY")
    try:
        # Unbatched, so that a failure raises here and is not just logged by a background thread.
        print(_upload(Client(auto_batch_tracing=False), file))
    except LangSmithError as error:
        problem = str(error).splitlines()[0][:200]
        raise InputError(
            f"LangSmith failed: {problem}; check LANGSMITH_API_KEY and LANGSMITH_ENDPOINT"
        ) from None
    return 0


def _upload(client: Client, file: RunFile) -> str:
    """Runs of the same cases share a data set, so that LangSmith can compare them."""
    rows = [row for _, row in sorted(file.rows.items())]
    digest = hashlib.sha256(json.dumps([row.case.model_dump() for row in rows]).encode())
    name = f"c3e-{file.header.experiment}-{digest.hexdigest()[:8]}"
    if client.has_dataset(dataset_name=name):
        dataset = client.read_dataset(dataset_name=name)
    else:
        dataset = client.create_dataset(name)
    ids = [uuid.uuid5(dataset.id, row.case.key) for row in rows]
    present = {example.id for example in client.list_examples(dataset_id=dataset.id)}
    examples = [
        {
            "id": example_id,
            "inputs": row.case.request,
            "reference_outputs": row.case.item.model_dump(
                include={"consistent", "correction", "reference"}
            ),
            "metadata": {"key": row.case.key},
        }
        for example_id, row in zip(ids, rows, strict=True)
        if example_id not in present
    ]
    if examples:
        client.create_examples(dataset_id=dataset.id, examples=examples)
    title = f"{file.path.stem}-{uuid.uuid4().hex[:8]}"
    project = client.create_project(
        title, reference_dataset_id=dataset.id, metadata=dict(file.header.settings)
    )
    for example_id, row in zip(ids, rows, strict=True):
        run_id, end = uuid.uuid4(), datetime.now(UTC)
        client.create_run(
            "c3e",
            row.case.request,
            "chain",
            id=run_id,
            project_name=title,
            reference_example_id=example_id,
            outputs=row.result.model_dump() if row.result else None,
            error=row.error,
            start_time=end - timedelta(seconds=row.result.usage.seconds if row.result else 0),
            end_time=end,
        )
        for key, score in (experiment_of(file).scores(row) if row.result else {}).items():
            client.create_feedback(run_id, key, score=float(score), session_id=project.id)
    return f"uploaded {len(rows)} rows to the data set {name}, as the experiment {title}"
