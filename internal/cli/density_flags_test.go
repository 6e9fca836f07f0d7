package cli_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestIntervalAndThresholdFlags(t *testing.T) {
	var table strings.Builder
	table.WriteString("a,b\n")
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(101) {
		shuffled := float64(i)
		fmt.Fprintf(&table, "%v,%v\n", shuffled+0.5, shuffled*shuffled+0.5)
	}
	for flags, want := range map[string]string{
		"--interval 0.8":            "80% interval 10.5 to 90.5",
		"--var b --hdi 10%":         "10% HDI 0.5 to 100.5",
		"--threshold 50":            "P(a > 50) = 0.505 ± ",
		"--var b --threshold -3":    "P(b > -3): all of 101 draws",
		"--view table --hdi 0.9999": "99.99% HDI 0.5 to 100.5",
	} {
		mixwell(table.String(), split("plot - "+flags)...).expect(t, statusOK, want)
	}
}
