"""The HUD, the shop and the popups. Each is drawn anew from the game on every frame."""
