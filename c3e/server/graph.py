"""The graph that a server runs, with the operator's settings."""

import logging
import os

from langsmith.utils import tracing_is_enabled

from c3e.graph.build import build_graph
from c3e.server.access import Access
from c3e.settings import Settings

settings = Settings.from_environment()
graph = build_graph(settings)
Access.from_environment()  # a malformed setting stops the server here, not each request

if tracing_is_enabled():
    _notice = "LangSmith tracing is on; " + (
        "text is hidden." if settings.hide_text else "documents are sent to its endpoint."
    )
    # LangGraph's server turns tracing on when it finds this key, which defaults to
    # LANGSMITH_API_KEY. langgraph.json blanks it; another configuration may not.
    if os.getenv("LANGSMITH_CONTROL_PLANE_API_KEY") != "":
        _notice += " A LangSmith key alone can turn it on here; LANGSMITH_TRACING=false stops that."
    logging.getLogger("c3e").warning(_notice)
