"""What a LangGraph server or Aegra loads. Nothing else imports this package."""
