"""A loopback LangSmith, which keeps what the real client sends."""

import json
import threading
import uuid
from collections import defaultdict
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROJECT_ID = str(uuid.UUID(int=1))


class Collector(ThreadingHTTPServer):
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.status = 200
        self.requests = []
        self.received = b""
        self.runs = defaultdict(dict)
        self.feedback = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def environment(self):
        return {"LANGSMITH_ENDPOINT": self.url, "LANGSMITH_API_KEY": "lsv2-not-a-real-key"}

    def children(self, parent=None):
        parent_id = parent and parent["id"]
        found = [run for run in self.runs.values() if run.get("parent_run_id") == parent_id]
        return sorted(found, key=lambda run: run["dotted_order"])

    def named(self, name):
        return [run for run in self.runs.values() if run.get("name") == name]

    def tree(self, parent=None):
        return [(run["name"], self.tree(run)) for run in self.children(parent)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        project = {"id": PROJECT_ID, "tenant_id": PROJECT_ID, "reference_dataset_id": None}
        self._answer([project] if self.path.startswith("/sessions") else {"version": "0.12.0"})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received += body
        if self.path == "/feedback":
            self.server.feedback.append(json.loads(body))
        elif self.path == "/runs/multipart":
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            for part in message_from_bytes(head + body, policy=policy.HTTP).iter_parts():
                _, run_id, *field = part.get_param("name", header="content-disposition").split(".")
                value = json.loads(part.get_payload(decode=True))
                self.server.runs[run_id].update({field[0]: value} if field else value)
        self._answer({})

    def _answer(self, payload):
        self.server.requests.append(self.path)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(json.dumps(payload).encode())

    def log_message(self, *_):
        pass
