"""ASC: the states at an IP's visits, the bits that flip between them, and the learner."""
