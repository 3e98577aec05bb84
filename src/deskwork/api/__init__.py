"""`deskwork.run` and `deskwork.load`. The command `run` is a view of them."""
