"""From a root's protocols and projects to a report: evaluation, gates and the next step."""
