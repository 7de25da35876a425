"""`python -m spanrank`."""

from spanrank.cli import main

raise SystemExit(main())
