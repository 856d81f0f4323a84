"""A person at a table: the seat, the keyboard, and the conversation between them."""
