package estimate

import (
	"fmt"
	"math"

	"mixwell/internal/words"
	"mixwell/sampler/diag"
	"mixwell/sampler/target"
)

// truthTolerance allows for the error of a truth that was found by quadrature.
// It is a share of the sd for a mean, and a share of the mass for a quantile.
const truthTolerance = 0.003

// isCertain reports whether there is a truth to measure errors against.
// One that comes only from a search of the density may have missed some mass.
func isCertain(truth []*target.Marginal) bool { return truth != nil && !truth[0].Searched }

// discrepancy is a difference between one figure of the draws and its true value.
type discrepancy struct {
	standardErrors float64 // its size
	isConclusive   bool    // it is too large to be chance, even in a run as short as this
	text           string
}

// worstDiscrepancy returns the first conclusive discrepancy. Failing that, it returns the largest,
// if a long run would hardly ever show one so large. Otherwise it returns the zero discrepancy.
func (r *Report) worstDiscrepancy(truths []*target.Marginal) discrepancy {
	// The limit is in standard errors. With more variables, chance gives larger discrepancies.
	limit := 4.5 + 0.3*math.Log(float64(len(truths)))
	var worst discrepancy
	for v, truth := range truths {
		s := &r.Variables[v]
		if !s.Judged() {
			continue
		}
		for _, d := range r.compare(s, truth, conclusiveLimit(s, limit)) {
			if d.isConclusive {
				return d
			}
			if d.standardErrors > max(limit, worst.standardErrors) {
				worst = d
			}
		}
	}
	return worst
}

// conclusiveLimit raises the limit for a long run to one that suits the variable's ESS.
// A short chain that has not yet been to a tail is out by more than its own figures suggest.
func conclusiveLimit(s *diag.Summary, longRunLimit float64) float64 {
	if ess := s.LeastESS(); ess >= diag.ESSPerChain {
		return longRunLimit * (1 + 10/math.Sqrt(ess))
	}
	return math.Inf(1)
}

// compare returns the discrepancies of a variable's mean and quantiles from the truth.
// A discrepancy is conclusive if it is over limit standard errors.
func (r *Report) compare(s *diag.Summary, truth *target.Marginal, limit float64) []discrepancy {
	var found []discrepancy
	if d, ok := meanDiscrepancy(s, truth, limit); ok {
		found = append(found, d)
	}
	ess := min(s.LeastESS(), float64(r.Used))
	quantiles := []struct{ share, value float64 }{
		{share: 0.5, value: s.Median},
		{share: 0.05, value: s.Q5},
		{share: 0.95, value: s.Q95},
	}
	for _, q := range quantiles {
		trueShare := truth.SharesAt(q.value).Nearest(q.share)
		size := standardErrorsBetween(trueShare, q.share, ess)
		if size > 1 {
			text := fmt.Sprintf("%s of %s is below %s, not %s", words.Percent(q.share),
				s.Name, words.Estimate(q.value, s.SD), words.Percent(trueShare))
			d := discrepancy{standardErrors: size, isConclusive: size > limit, text: text}
			found = append(found, d)
		}
	}
	return found
}

// meanDiscrepancy compares a variable's mean with the truth. It fails if there is no true mean.
func meanDiscrepancy(s *diag.Summary, truth *target.Marginal, limit float64) (discrepancy, bool) {
	miss := math.Abs(s.Mean-truth.Mean) - truthTolerance*truth.SD
	if math.IsNaN(miss) {
		return discrepancy{}, false
	}
	// Draws that have missed a tail have too small an sd, and so too small an MCSE. The true sd
	// gives a fairer standard error. But a light, far mode can make the true sd huge, so a miss
	// that is several times the limit by the MCSE is conclusive too.
	const severalTimes = 3
	byMCSE := miss / s.MCSE
	byTrueSD := miss / max(s.MCSE, truth.SD/math.Sqrt(s.ESSBulk))
	return discrepancy{
		standardErrors: byMCSE,
		isConclusive:   byTrueSD > limit || byMCSE > severalTimes*limit,
		text: fmt.Sprintf("the mean of %s is %s, not %s",
			s.Name, words.Beside(s.Mean, truth.SD), words.Trimmed(truth.Mean, truth.SD)),
	}, true
}

// standardErrorsBetween returns how far apart two shares are, when one of them was estimated from
// ess draws. It compares 2·arcsin(√share), whose standard error is 1/√ess whatever the share.
func standardErrorsBetween(a, b, ess float64) float64 {
	const (
		// Near the 5% and 95% points, the transform stretches a share about four times.
		tolerance = 4 * truthTolerance
		allowance = 0.5 // in standard errors
	)
	distance := 2 * math.Abs(math.Asin(math.Sqrt(a))-math.Asin(math.Sqrt(b)))
	return (distance-tolerance)*math.Sqrt(ess) - allowance
}

// ActualError returns a sentence that puts the error of a variable's mean beside its MCSE.
// It is empty if the true mean is not known for certain.
func ActualError(s *diag.Summary, truth *target.Marginal) string {
	if truth == nil || truth.Searched || math.IsNaN(truth.Mean) || math.IsNaN(s.MCSE) {
		return ""
	}
	miss := math.Abs(s.Mean - truth.Mean)
	return fmt.Sprintf("The mean of %s is off by %s; its MCSE is %s.",
		s.Name, words.Number(miss, 2), words.Number(s.MCSE, 2))
}
