"""C3E as an agent's tool. The agent names a document; it never retypes one.

Give the agent's model, which must be able to call tools: python examples/agent.py ollama:NAME
"""

import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel

from c3e import Result, load_document, summarize_tool


def main(model: str | BaseChatModel) -> None:
    documents = {"sea-wall": load_document(Path(__file__).with_name("article.txt"))}
    agent = create_agent(model, [summarize_tool(documents=documents)])
    question = "Summarise the document sea-wall in at most 60 words."
    messages = agent.invoke({"messages": [("user", question)]})["messages"]
    for message in messages:
        if message.type == "tool" and message.artifact:
            result = Result.model_validate(message.artifact)
            print(result.status, f"({len(result.claims)} sentences checked)")
    print(messages[-1].text)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
