"""A story takes steps on a stage. A state is what the release leaves behind, for stories to start from."""

from released.stories import cycles, documents, editor, properties, surface

STATES = {**documents.STATES, **cycles.STATES, **properties.STATES}
STORIES = {**surface.STORIES, **documents.STORIES, **cycles.STORIES, **properties.STORIES, **editor.STORIES}
