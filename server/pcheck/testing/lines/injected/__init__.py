"""Programs that run inside the user's own Python or Node.js. They import nothing of pcheck."""
