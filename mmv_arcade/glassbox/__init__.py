"""Resources, the bins that hold them, and the transaction that moves them."""
