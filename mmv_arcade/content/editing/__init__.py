"""A level's file as the editor holds it. Its text is the only truth, and an edit changes little of it."""
