"""Buildings of any kind: their components, where they may stand, and building and scrapping them."""
