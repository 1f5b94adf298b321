"""Reading and writing what people keep on disk, and saying exactly what is wrong with it."""
