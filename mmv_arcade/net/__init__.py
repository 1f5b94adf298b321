"""Network play for the board game, over TLS. See docs/network.md.

The socket code (`io_thread`, `connection`, `listener`) runs on its own thread and knows nothing of the game.
`Host` and `Guest` run on the caller's thread, know nothing of sockets, and act only when polled.
"""
