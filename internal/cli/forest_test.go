package cli_test

import "testing"

func TestTheForestsFlagsOpenIt(t *testing.T) {
	const run = "plot --target banana --sampler exact --chains 2 --draws 100 "
	mixwell("", split(run+"--sort width")...).expect(t, 0, "Intervals", "widest first")
	mixwell("", split(run+"--by-chain")...).expect(t, 0, "Intervals", "│       2 ")
}
