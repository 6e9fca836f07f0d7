package draws

import "math"

// Moments is enough about some draws to give their mean and standard deviation.
type Moments struct {
	Count   float64
	Mean    float64
	Squares float64 // the sum of the squared deviations from the mean
}

// MomentsOf returns the moments of draws.
func MomentsOf(draws []float64) Moments {
	if len(draws) == 0 {
		return Moments{}
	}
	// Measuring from one of the draws keeps the precision when they are all far from zero.
	origin := draws[len(draws)/2]
	var sum, squares float64
	for _, x := range draws {
		sum += x - origin
		squares += (x - origin) * (x - origin)
	}
	n := float64(len(draws))
	return Moments{Count: n, Mean: origin + sum/n, Squares: max(squares-sum*sum/n, 0)}
}

// Join returns the moments of both sets of draws together (Chan, Golub and LeVeque 1983).
func (m Moments) Join(other Moments) Moments {
	if m.Count == 0 {
		return other
	}
	n := m.Count + other.Count
	gap := other.Mean - m.Mean
	return Moments{
		Count:   n,
		Mean:    m.Mean + gap*other.Count/n,
		Squares: m.Squares + other.Squares + gap*gap*m.Count*other.Count/n,
	}
}

// SD returns the sample standard deviation. It is NaN for fewer than two draws.
func (m Moments) SD() float64 {
	if m.Count < 2 {
		return math.NaN()
	}
	return math.Sqrt(m.Squares / (m.Count - 1))
}
