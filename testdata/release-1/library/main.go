package main

import (
	"fmt"
	"log"
	"math"

	"mixwell/kde"
	"mixwell/sampler"
)

func main() {
	gamma := func(x float64) float64 { return x * math.Exp(-x/2) }
	positive := sampler.Interval{Lo: 0, Hi: math.Inf(1)}
	draws, err := sampler.MCMC(gamma, 2, 1_000_000, positive)
	if err != nil {
		log.Fatal(err)
	}
	estimate, err := kde.Fit(draws, kde.Options{Bounds: kde.Bounds(positive)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("density at 2: %.2f\n", estimate.At(2))
}
