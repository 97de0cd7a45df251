"""Features that need no run: symbols, source lines, instructions, blocks and loops."""
