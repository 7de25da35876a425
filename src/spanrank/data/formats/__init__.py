"""Users' files. A container (JSON, CSV, …) yields records; a layout turns them into examples."""
