"""Reference models. They use the tasks as an outside user's model would."""
