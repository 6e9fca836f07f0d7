package dist

import "math"

const logBits = 9

// logTable splits [1, 2) into equal parts and holds the logarithm and reciprocal of each centre.
var logTable = func() (table [1 << logBits]struct{ log, inverse float64 }) {
	for i := range table {
		center := 1 + (float64(i)+0.5)/(1<<logBits)
		table[i].log, table[i].inverse = -math.Log(1/center), 1/center
	}
	return table
}()

// Log is the natural logarithm for use in log densities. Its error is below
// 7e-16·max(1, |log x|), so unlike math.Log it has no relative accuracy near
// x = 1, which a log density does not need. In return it divides nowhere, and a
// random walk spends most of its time waiting for this one result.
func Log(x float64) float64 {
	const fraction, one, smallest, infinity = 1<<52 - 1, 1023 << 52, 1 << 52, 2047 << 52
	bits := math.Float64bits(x)
	if bits-smallest >= infinity-smallest {
		return math.Log(x)
	}
	part := &logTable[bits&fraction>>(52-logBits)]
	r := math.Float64frombits(bits&fraction|one)*part.inverse - 1
	square := r * r
	return (float64(int64(bits>>52)-1023)*math.Ln2 + part.log + r) + square*(r*(1.0/3)-0.5-square*0.25)
}
