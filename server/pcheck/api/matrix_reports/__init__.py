"""The matrix as a document to share: a web page, or Markdown."""
