"""What passes between the GM's srtui and a seat, and the client that every seat uses."""
