package diag

import "math"

// ESSAbove returns the ESS of the share of draws that are above a value, which is that of the
// mean of their indicator. As in a summary, it uses as many of each chain's latest draws as the
// shortest has. It is NaN if those are too few, or are all on one side of the value.
func (w *Workspace) ESSAbove(chains [][]float64, value float64) float64 {
	length := shortestLength(chains)
	if length < FewDraws {
		return math.NaN()
	}
	halfLength := length / 2
	w.poolHalves(lastDraws(chains, length), halfLength)
	w.scratch = resized(w.scratch, len(w.draws))
	return w.essBelow(value, halfLength) // an indicator and its complement have the same ESS
}
