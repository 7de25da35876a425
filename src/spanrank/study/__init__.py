"""What the workflow needs beyond the stages: its settings, its plan and its data sets."""
