"""The panes. Each draws plain data, so that the GM's screen and the players' share them."""
