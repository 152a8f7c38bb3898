"""Call a server's graph as if it were in this process. Start `langgraph dev` first."""

import sys
from pathlib import Path

from langgraph.pregel.remote import RemoteGraph
from langgraph_sdk import get_sync_client


def main(url: str = "http://127.0.0.1:2024") -> None:
    # Without api_key=None the client sends the server any LangSmith key in the environment.
    graph = RemoteGraph("c3e", sync_client=get_sync_client(url=url, api_key=None))
    article = Path(__file__).with_name("article.txt").read_text()
    request = {"source": article, "instructions": ["at most 60 words"]}
    result = graph.invoke(request, context={"max_rounds": 2})
    print(result["status"], result["summary"])


if __name__ == "__main__":
    main(*sys.argv[1:])
