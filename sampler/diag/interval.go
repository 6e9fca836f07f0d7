package diag

// CentralInterval returns the interval that leaves an equal share of the draws on each side,
// and holds the given mass. The draws must be sorted and finite, and there must be at least one.
func CentralInterval(sorted []float64, mass float64) (low, high float64) {
	return quantile(sorted, (1-mass)/2), quantile(sorted, (1+mass)/2)
}

// HDI returns the highest-density interval: the shortest one from a draw to the draw that is
// floor(mass × n) places above it (Chen and Shao 1999). If several tie, it returns the lowest.
// The draws must be sorted and finite, there must be at least one, and the mass must be under 1.
func HDI(sorted []float64, mass float64) (low, high float64) {
	places := int(mass * float64(len(sorted)))
	low, high = sorted[0], sorted[places]
	for i, top := range sorted[places:] {
		if top-sorted[i] < high-low {
			low, high = sorted[i], top
		}
	}
	return low, high
}
