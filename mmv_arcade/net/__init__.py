"""The board game over TLS. See docs/network.md.

Sockets live on a thread of their own (`wires`, `link`, `door`, `dialling`), and know nothing of the game.
`Host` and `Guest` live on the caller's thread, know nothing of sockets, and act only when they are tended.
"""
