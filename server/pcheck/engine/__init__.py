"""The one facade: workspaces, projects, gates and the next step."""
