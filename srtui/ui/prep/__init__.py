"""`srtui prep`: the screens for building or changing an encounter."""
