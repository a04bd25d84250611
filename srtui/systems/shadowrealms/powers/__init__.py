"""Powers: Realm rolls, what they do, and what they cost."""
