"""Cards, rules and rounds as text, read as people type it and as chats leave it."""
