package diag

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"mixwell/internal/numeric"
)

// Workspace holds the buffers for summarising one variable after another.
// The zero Workspace is ready to use.
type Workspace struct {
	// Walkers says that the chains are those of an ensemble, and so depend on one another.
	Walkers bool
	// HDIMass, unless it is zero, asks for the highest-density interval of that mass.
	HDIMass float64

	ranker
	draws   []float64 // of all chains, one chain after another
	sorted  []float64 // the same in increasing order
	scratch []float64 // some function of each draw
}

// Summarise describes one variable from its chains. Where their lengths differ,
// the moments and quantiles use every draw, and R-hat and ESS use as many of the
// latest draws of each chain as the shortest has.
func (w *Workspace) Summarise(name string, chains [][]float64) Summary {
	s := UndefinedSummary(name)
	s.ofWalkers = w.Walkers
	w.pool(&s, chains)
	length := shortestLength(chains)
	switch {
	case s.NonFinite == 1:
		s.addNote("1 non-finite value")
	case s.NonFinite > 1:
		s.addNote(fmt.Sprintf("%d non-finite values", s.NonFinite))
	case length < FewDraws:
		s.addNote("too few draws")
	}
	if s.Draws == 0 || s.NonFinite > 0 {
		return s
	}

	w.sortDraws(w.draws)
	s.Q5 = quantile(w.sorted, 0.05)
	s.Median = quantile(w.sorted, 0.5)
	s.Q95 = quantile(w.sorted, 0.95)
	if w.HDIMass > 0 {
		s.HDILow, s.HDIHigh = HDI(w.sorted, w.HDIMass)
	}

	const roundingError = 4 * 0x1p-52 // relative
	lo, hi := w.sorted[0], w.sorted[s.Draws-1]
	if hi-lo <= roundingError*math.Abs(lo) {
		s.setConstant()
		return s
	}
	s.Binary = countOf(0, w.sorted)+countOf(1, w.sorted) == s.Draws
	s.Stay = longestStay(chains, w.sorted)
	s.weighFrozenChains(chains)

	unit := powerOfTwoNear(max(hi, -lo))
	mean, sd := stat.MeanStdDev(w.standardised(s.Median, unit), nil)
	s.Mean = s.Median + mean*unit
	s.SD = sd * unit

	const minLengthToSplit = 4
	if length < minLengthToSplit {
		return s
	}
	if length*len(chains) < s.Draws {
		w.diagnoseUnequal(&s, chains, length)
	} else {
		w.diagnoseEqual(&s, chains, unit)
	}
	return s
}

// pool copies all the chains to w.draws, and sets the summary's Draws, Frozen and NonFinite.
func (w *Workspace) pool(s *Summary, chains [][]float64) {
	for _, chain := range chains {
		s.Draws += len(chain)
	}
	w.draws = slices.Grow(w.draws[:0], s.Draws)
	for _, chain := range chains {
		w.draws = append(w.draws, chain...)
		s.Frozen = append(s.Frozen, isFrozen(chain))
	}
	for _, x := range w.draws {
		if !numeric.IsFinite(x) {
			s.NonFinite++
		}
	}
}

// setConstant completes the summary of draws that all have the value of their median.
func (s *Summary) setConstant() {
	s.Mean = s.Median
	if s.Draws > 1 {
		s.SD = 0
		s.Constant = true
		s.addNote("constant")
	}
}

// sortDraws ranks the draws and fills w.sorted. It also sizes w.scratch to match.
func (w *Workspace) sortDraws(draws []float64) {
	w.sort(draws)
	w.sorted = resized(w.sorted, len(draws))
	w.scratch = resized(w.scratch, len(draws))
	w.writeSorted(w.sorted, draws)
}

// powerOfTwoNear returns a power of two that is close to size and has a finite inverse.
// Dividing by a power of two adds no rounding error.
func powerOfTwoNear(size float64) float64 {
	const minExponent = -1000
	return math.Ldexp(1, max(math.Ilogb(size), minExponent))
}

// standardised returns (x - origin) / unit for each draw x, in w.scratch.
// With a unit near the size of the draws, their squares neither overflow nor underflow.
func (w *Workspace) standardised(origin, unit float64) []float64 {
	inverse := 1 / unit
	for i, x := range w.draws {
		w.scratch[i] = x*inverse - origin*inverse
	}
	return w.scratch
}

// diagnoseUnequal sets the diagnostics of chains that differ in length, from the last draws of
// each. The moments count the earlier draws too, so WholeRhat is set as a check on those.
func (w *Workspace) diagnoseUnequal(s *Summary, chains [][]float64, shortest int) {
	ends := w.Summarise(s.Name, lastDraws(chains, shortest))
	s.takeDiagnostics(&ends)
	s.Caveat = fmt.Sprintf("R-hat and ESS use the last %d draws of each chain", shortest)
	if ends.Constant {
		s.Notes = []string{"its latest draws are constant"}
	}

	earlierDraws := s.Draws - ends.Draws
	if 100*earlierDraws < shortest { // under 1% of a chain is too little to move R-hat
		return
	}
	whole := w.Summarise(s.Name, thinnedTo(chains, shortest))
	s.WholeRhat = whole.Rhat
	s.wholeHalf = whole.half
}

// takeDiagnostics copies the diagnostics from a summary of some of the same draws.
func (s *Summary) takeDiagnostics(part *Summary) {
	s.MCSE = part.MCSE / part.SD * s.SD
	s.ESSBulk = part.ESSBulk
	s.ESSTail = part.ESSTail
	s.Rhat = part.Rhat
	s.Notes = part.Notes
	s.Outlier = part.Outlier
	s.Fellows = part.Fellows
	s.Drifting = part.Drifting
	s.Drifter = part.Drifter
	s.Apart = part.Apart
	s.InSpread = part.InSpread
	s.SharedMovement = part.SharedMovement
	s.half = part.half
	s.hasStray = part.hasStray
}

// diagnoseEqual sets the diagnostics of chains of equal length, each split into two halves.
func (w *Workspace) diagnoseEqual(s *Summary, chains [][]float64, unit float64) {
	length := len(chains[0])
	halfLength := length / 2
	if length%2 == 1 {
		w.dropMiddleDraws(chains, halfLength)
	}

	essOfMean := w.essOfMean(w.standardised(s.Median, unit), halfLength)
	s.MCSE = s.SD / math.Sqrt(essOfMean)
	s.ESSTail = min(w.essBelow(s.Q5, halfLength), w.essBelow(s.Q95, halfLength))
	w.diagnoseBulk(s, halfLength)
	w.diagnoseSpread(s, halfLength)

	switch {
	case math.IsInf(s.Rhat, 1):
		s.addNote("R-hat is infinite: the chains differ but do not move")
	case length >= FewDraws && math.IsNaN(s.ESSTail) && s.Binary:
		s.addNote("0 or 1, so no tail ESS")
	case length >= FewDraws && math.IsNaN(s.ESSTail):
		s.addNote("no tail ESS: the draws pile up on their largest value")
	}
}

// dropMiddleDraws pools and sorts chains of odd length again, without the middle draw of each.
func (w *Workspace) dropMiddleDraws(chains [][]float64, halfLength int) {
	w.poolHalves(chains, halfLength)
	w.sortDraws(w.draws)
}

// poolHalves copies the first and the last half of each chain to w.draws.
func (w *Workspace) poolHalves(chains [][]float64, halfLength int) {
	w.draws = w.draws[:0]
	for _, chain := range chains {
		w.draws = append(w.draws, chain[:halfLength]...)
		w.draws = append(w.draws, chain[len(chain)-halfLength:]...)
	}
}

// essBelow returns the ESS of the share of draws that are at or below a value.
func (w *Workspace) essBelow(value float64, halfLength int) float64 {
	for i, x := range w.draws {
		w.scratch[i] = 0
		if x <= value {
			w.scratch[i] = 1
		}
	}
	return w.essOfMean(w.scratch, halfLength)
}

// essOfMean returns the ESS of the mean of some function of the draws. It overwrites the values.
func (w *Workspace) essOfMean(values []float64, halfLength int) float64 {
	shared := w.sharedMovementOf(values, halfLength)
	return center(values, halfLength).ess() / shared
}

// diagnoseBulk sets the bulk ESS and R-hat, from the normal scores of the draws.
func (w *Workspace) diagnoseBulk(s *Summary, halfLength int) {
	w.writeNormalScores(w.scratch, w.sorted)
	s.SharedMovement = w.sharedMovementOf(w.scratch, halfLength)
	halves := center(w.scratch, halfLength)
	s.ESSBulk = halves.ess() / s.SharedMovement
	s.Rhat = halves.rhat()
	mayHaveStray := !s.ofWalkers && halves.hasWideGap()
	if s.Rhat > MaxRhat || mayHaveStray {
		s.half = halfChainOf(halves)
		isFarOff := s.explainRhat(halves)
		s.hasStray = mayHaveStray && isFarOff
	}
}

// diagnoseSpread replaces the bulk R-hat with the folded one, if that is higher. The folded R-hat
// compares distances from the median, so it shows chains that differ in spread.
// It overwrites w.draws and the ranking, and so must come last.
func (w *Workspace) diagnoseSpread(s *Summary, halfLength int) {
	distances := w.draws
	w.fold(distances, w.sorted, s.Median)
	w.writeNormalScores(w.scratch, distances)
	s.SharedMovement = max(s.SharedMovement, w.sharedMovementOf(w.scratch, halfLength))
	halves := center(w.scratch, halfLength)

	bulkRhat, foldedRhat := s.Rhat, halves.rhat()
	if foldedRhat > bulkRhat {
		s.Rhat = foldedRhat
	}
	if foldedRhat > max(bulkRhat, MaxRhat) {
		s.half = halfChainOf(halves)
		// A chain with a different centre is also further from the median, which raises the folded
		// R-hat too. So the spread is taken as the cause only if its R-hat is much the worse.
		s.InSpread = foldedRhat-1 > 2*(bulkRhat-1)
		if s.InSpread {
			s.explainRhat(halves)
		}
	}
	if !s.ofWalkers && !s.hasStray && foldedRhat <= MaxRhat && halves.hasWideGap() {
		s.judgeStraySpread(halves)
	}
}

// judgeStraySpread changes the summary only if a few of many chains have another spread.
func (s *Summary) judgeStraySpread(folded *centeredChains) {
	trial := *s
	trial.half = halfChainOf(folded)
	if trial.explainRhat(folded) {
		*s = trial
		s.hasStray = true
		s.InSpread = true
	}
}
