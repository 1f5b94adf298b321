"""A planner that grows towns by orders alone. It makes the town levels' replays and the showcase city."""
