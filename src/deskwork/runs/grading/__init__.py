"""From stored evidence to scorecards."""
