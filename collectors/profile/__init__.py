"""Features of one ordinary run: caches, control flow, and what happens between visits."""
