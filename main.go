// Mixwell shows Markov chain Monte Carlo at work in a terminal.
package main

import (
	"os"

	"mixwell/internal/cli"
)

func main() { os.Exit(cli.Main()) }
