"""The pages that the baselines fill: the leaderboard, and the theses' experiments."""
