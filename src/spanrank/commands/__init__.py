"""One module a command, each with `main(arguments)`, imported only when it runs."""
