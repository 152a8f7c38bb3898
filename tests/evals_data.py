"""Tiny invented data sets in the publishers' layouts, and a loopback server for their tests."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOWNS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fennel", "Gorse", "Hazel"]


def article(town):
    return (
        f"The {town} ferry carried 40 cars to the island on Monday. "
        "Mara Quill said the harbour needs repairs. Engineers will inspect the harbour in spring."
    )


def summary(town, consistent):
    return f"The {town} ferry carried {'40 cars' if consistent else '90 trucks'} on Monday."


def write_data(folder):
    """In each set, each town has a consistent and a faulty summary. Hazel is in the test split."""
    files = {}

    def add(name, **row):
        files.setdefault(name, []).append(row)

    for town in TOWNS:
        source, right = article(town), summary(town, True)
        split = "test" if town == "Hazel" else "valid"
        add("ragtruth/source_info.jsonl", source_id=town, task_type="Summary", source_info=source)
        for good in (True, False):
            text, key = summary(town, good), f"{town}{good:d}"
            for dataset in ("cnndm", "bbc"):
                ids = {"hash": town + dataset, "model_name": f"m{(good + len(town)) % 2}"}
                texts = {"article": source, "summary": text, "reference": right}
                add("frank/benchmark_data.json", **ids, **texts, split=split)
                add("frank/human_annotations.json", **ids, dataset=dataset, Factuality=good or 0.5)
                stored = {
                    "FactCC": float(good),
                    "Dep Entail": None if town == "Alder" else 1 - good,
                }
                add("frank/baseline_factuality_metrics_outputs.json", **ids, **stored)
            add(
                f"defacto/{'test' if split == 'test' else 'train' if town < 'D' else 'val'}.jsonl",
                doc_id=key,
                article=source,
                candidate=text,
                has_error=not good,
                feedback={"summary": None if good else right},
            )
            texts = {"doc": source, "summary": text, "original_summary": right}
            add("summedits/summedits_news.json", id=key, label=int(good), split=split, **texts)
            spans = [] if good else [{"start": text.index("90"), "end": text.index(" on")}]
            texts = {"source_id": town, "response": text}
            add("ragtruth/response.jsonl", id=key, labels=spans, split=split, **texts)
    add("ragtruth/source_info.jsonl", source_id="q", task_type="QA", source_info={})
    add("ragtruth/response.jsonl", id="q", source_id="q", response="Yes.", labels=[])
    add("ragtruth/response.jsonl", id="cut", source_id="Alder", quality="truncated", labels=[])
    for name, rows in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        lines = map(json.dumps, rows if name.endswith("l") else [rows])
        (folder / name).write_text("\n".join(lines) + "\n")
    return folder


@contextmanager
def serving(answer):
    """Serve `answer(method, path, body) -> (status, JSON or bytes)`, and yield the address."""

    class Handler(BaseHTTPRequestHandler):
        def reply(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, content = answer(self.command, self.path, body)
            content = content if isinstance(content, bytes) else json.dumps(content).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PATCH = reply

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
