"""Several documents through one graph, a few at a time. A bad one stops no other."""

from pathlib import Path

from c3e import build_graph

article = Path(__file__).with_name("article.txt").read_text()
requests = [{"source": part} for part in [*article.split("\n\n")[1:3], ""]]

for result in build_graph().batch(requests, {"max_concurrency": 4}, return_exceptions=True):
    if isinstance(result, Exception):
        print("error", result)
    else:
        print(result["status"], result["summary"])
