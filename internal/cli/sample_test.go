package cli_test

import "testing"

func TestNoRowsPointsToThePrior(t *testing.T) {
	mixwell("", split("sample --rows 0")...).expect(t, 2, "at least 1", "use --prior")
}
