"""`python -m c3e`."""

from c3e.cli import main

raise SystemExit(main())
