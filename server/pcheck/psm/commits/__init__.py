"""The verdict on a commit, the trailers that it gets, and the audit that holds it to them."""
