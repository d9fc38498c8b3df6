"""One module a command, for both `sabor NAME` and `cldfbench sabor.NAME`."""
