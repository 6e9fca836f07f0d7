package diag

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// FewDraws is the length of chain below which the diagnostics mean little.
const FewDraws = 20

// Summary is the estimates and diagnostics of one variable.
type Summary struct {
	Name                   string
	Draws                  int // over all chains
	Mean, SD               float64
	Q5, Median, Q95        float64
	MCSE, ESSBulk, ESSTail float64
	Rhat                   float64
	Notes                  []string // why a figure is undefined
	Caveat                 string   // what the figures were made from, if that is not simply every draw

	Constant  bool
	NonFinite int
	Frozen    []bool // for each chain, whether it holds one value throughout

	// Stay is the longest time that a chain of a continuous variable keeps one value, if that is long.
	Stay Stay

	// Why R-hat is over 1.01, if it is.
	Outlier  int   // the chain that stands apart from the rest, or -1
	Fellows  []int // any others that stand with it
	Drifting bool  // the halves of a chain differ, not only the chains
	Drifter  int   // the chain that does most of the drifting, or -1
	Apart    bool  // each chain mixes well but they differ, which more draws will not mend
	InSpread bool  // it is their spreads that differ, more than their centres

	// WholeRhat looks along the whole of chains that differ in length, where Rhat sees only their ends. It is zero for others.
	WholeRhat float64

	half, wholeHalf       halfChain // behind Rhat, and behind WholeRhat
	rhatLimit, wholeLimit float64   // zero is MaxRhat
	essNoise              float64   // the share by which the least of the ESS estimates may fall short
}

// Workspace holds the buffers for summarising one variable after another. The zero Workspace is ready to use.
type Workspace struct {
	ranker
	draws, sorted, scratch []float64
}

// Summarise describes one variable from its chains. Where their lengths differ,
// the moments and quantiles use every draw, and R-hat and ESS use as many of the
// latest draws of each chain as the shortest has.
func (w *Workspace) Summarise(name string, chains [][]float64) Summary {
	nan := math.NaN()
	s := Summary{
		Name: name, Mean: nan, SD: nan, Q5: nan, Median: nan, Q95: nan,
		MCSE: nan, ESSBulk: nan, ESSTail: nan, Rhat: nan, Outlier: -1, Drifter: -1,
	}
	for _, chain := range chains {
		s.Draws += len(chain)
	}
	w.draws = slices.Grow(w.draws[:0], s.Draws)
	for _, chain := range chains {
		w.draws = append(w.draws, chain...)
		s.Frozen = append(s.Frozen, len(chain) > 0 && !slices.ContainsFunc(chain, func(x float64) bool { return x != chain[0] }))
	}
	s.NonFinite = floats.Count(func(x float64) bool { return math.IsNaN(x - x) }, w.draws)
	length := shortest(chains)
	switch {
	case s.NonFinite == 1:
		s.Notes = append(s.Notes, "1 non-finite value")
	case s.NonFinite > 1:
		s.Notes = append(s.Notes, fmt.Sprintf("%d non-finite values", s.NonFinite))
	case length < FewDraws:
		s.Notes = append(s.Notes, "too few draws")
	}
	if s.Draws == 0 || s.NonFinite > 0 {
		return s
	}

	w.sortDraws(w.draws)
	s.Q5, s.Median, s.Q95 = quantile(w.sorted, 0.05), quantile(w.sorted, 0.5), quantile(w.sorted, 0.95)
	lo, hi := w.sorted[0], w.sorted[s.Draws-1]
	const rounding = 4 * 0x1p-52
	if hi-lo <= rounding*math.Abs(lo) {
		if s.Mean = s.Median; s.Draws > 1 {
			s.SD, s.Constant, s.Notes = 0, true, append(s.Notes, "constant")
		}
		return s
	}
	s.Stay = longStay(chains, w.sorted)
	unit := w.standardise(s.Median, max(hi, -lo))
	s.Mean, s.SD = stat.MeanStdDev(w.scratch, nil)
	s.Mean, s.SD = s.Median+s.Mean*unit, s.SD*unit
	switch {
	case length < 4:
	case length*len(chains) < s.Draws:
		w.diagnoseUnequal(&s, chains, length)
	default:
		w.diagnose(&s, chains, length, unit)
	}
	return s
}

// diagnoseUnequal takes its figures from the end of each chain. The moments count
// the earlier draws too, so it checks those in copies thinned to the same length.
func (w *Workspace) diagnoseUnequal(s *Summary, chains [][]float64, length int) {
	cut := make([][]float64, len(chains))
	for c, chain := range chains {
		cut[c] = chain[len(chain)-length:]
	}
	ends := w.Summarise(s.Name, cut)
	s.MCSE, s.ESSBulk, s.ESSTail, s.Rhat = ends.MCSE/ends.SD*s.SD, ends.ESSBulk, ends.ESSTail, ends.Rhat
	s.Outlier, s.Fellows, s.Drifting, s.Drifter = ends.Outlier, ends.Fellows, ends.Drifting, ends.Drifter
	s.Apart, s.InSpread, s.half, s.Notes = ends.Apart, ends.InSpread, ends.half, ends.Notes
	if s.Caveat = fmt.Sprintf("R-hat and ESS use the last %d draws of each chain", length); ends.Constant {
		s.Notes = []string{"its latest draws are constant"}
	}
	if unchecked := s.Draws - ends.Draws; 100*unchecked < length { // too few to move R-hat
		return
	}
	for c, chain := range chains {
		cut[c] = make([]float64, length)
		for i := range cut[c] {
			cut[c][i] = chain[i*len(chain)/length]
		}
	}
	whole := w.Summarise(s.Name, cut)
	s.WholeRhat, s.wholeHalf = whole.Rhat, whole.half
}

func (w *Workspace) sortDraws(draws []float64) {
	w.sort(draws)
	w.sorted, w.scratch = sized(w.sorted, len(draws)), sized(w.scratch, len(draws))
	w.gather(w.sorted, draws)
}

// standardise copies the draws to scratch, less an origin and in units of a power
// of two near size, so that their squares neither overflow nor vanish.
func (w *Workspace) standardise(origin, size float64) (unit float64) {
	unit = math.Ldexp(1, max(math.Ilogb(size), -1000))
	inverse := 1 / unit
	for i, x := range w.draws {
		w.scratch[i] = x*inverse - origin*inverse
	}
	return unit
}

// diagnose splits each chain in two, leaving out the middle draw of an odd length.
func (w *Workspace) diagnose(s *Summary, chains [][]float64, length int, unit float64) {
	half := length / 2
	q5, median, q95 := s.Q5, s.Median, s.Q95
	if 2*half < length {
		w.draws = w.draws[:0]
		for _, chain := range chains {
			w.draws = append(append(w.draws, chain[:half]...), chain[length-half:]...)
		}
		w.sortDraws(w.draws)
	}

	w.standardise(median, unit)
	s.MCSE = s.SD / math.Sqrt(center(w.scratch, half).ess())
	s.ESSTail = min(w.essBelow(q5, half), w.essBelow(q95, half))

	w.normalise(w.scratch, w.sorted)
	bulk := center(w.scratch, half)
	s.ESSBulk, s.Rhat = bulk.ess(), bulk.rhat()
	if s.Rhat > MaxRhat {
		s.half = halfChainOf(bulk)
		s.explain(bulk)
	}

	w.fold(w.draws, w.sorted, median)
	w.normalise(w.scratch, w.draws)
	folded := center(w.scratch, half)
	if spread := folded.rhat(); spread > s.Rhat {
		if spread > MaxRhat {
			s.half = halfChainOf(folded)
			// A chain that stands apart is also further from the median, so the spread must be much the worse.
			if s.InSpread = spread-1 > 2*(s.Rhat-1); s.InSpread {
				s.explain(folded)
			}
		}
		s.Rhat = spread
	}
	switch {
	case math.IsInf(s.Rhat, 1):
		s.Notes = append(s.Notes, "R-hat is infinite: the chains differ but do not move")
	case length >= FewDraws && math.IsNaN(s.ESSTail):
		s.Notes = append(s.Notes, "no tail ESS: the draws pile up on their largest value")
	}
}

// essBelow is the ESS of the share of draws at or below a value.
func (w *Workspace) essBelow(value float64, length int) float64 {
	for i, x := range w.draws {
		w.scratch[i] = 0
		if x <= value {
			w.scratch[i] = 1
		}
	}
	return center(w.scratch, length).ess()
}

func (s *Summary) frozenIn(chain int) bool { return chain < len(s.Frozen) && s.Frozen[chain] }

// LeastESS returns the smaller of the bulk and tail ESS, of those that are defined.
func (s *Summary) LeastESS() float64 {
	if math.IsNaN(s.ESSTail) {
		return s.ESSBulk
	}
	return min(s.ESSBulk, s.ESSTail)
}

// Judged reports whether the variable has an R-hat and an ESS to judge it by.
func (s *Summary) Judged() bool { return !math.IsNaN(s.Rhat) && !math.IsNaN(s.ESSBulk) }
