package dist

// regressionLoop is a quicker loop for a discrete family of one parameter, where that parameter
// has a value for each term. Nothing is then worth keeping from one term to the next.
type regressionLoop struct {
	direct  func(x, param float64) (logDensity, slope float64)
	general loop // for a parameter that serves all the terms
}

// Eval implements Evaluator.
func (l *regressionLoop) Eval(p *Pass) (sum float64) {
	x, params := p.Args[0], p.Args[1]
	if len(params) != p.Terms {
		return l.general.Eval(p)
	}
	adjoint := p.adjoint(1)
	for i, param := range params {
		value, slope := l.direct(valueAt(x, i), param)
		sum += value
		weight := p.record(i, value)
		if adjoint != nil && weight != 0 {
			adjoint[i] += weight * slope
		}
	}
	return sum
}
